package shell_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
)

func createProject(tb testing.TB) string {
	tb.Helper()
	root := tb.TempDir()
	for _, name := range []string{"d/one.json", "d/two.json", "d/.hidden", "a b"} {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(name, []byte("in "+filepath.Base(name)), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return root
}

func newAnalyzer(root string) *shell.Analyzer {
	environment := shell.Environment{Variables: map[string]string{"HOME": "/home/u"}, ReadDir: os.ReadDir}
	return shell.NewAnalyzer(environment, root)
}

// assertChanges compares the analyzer's changes with test.expected, a list of "OP PATH" with paths relative to root.
func assertChanges(t *testing.T, analyzer *shell.Analyzer, root string, test testCase) {
	t.Helper()
	var changes []string
	for _, change := range analyzer.Changes {
		changes = append(changes, fmt.Sprint(change.Op, " ", strings.TrimPrefix(filepath.Clean(change.Path), root+"/")))
	}
	actual := strings.Join(slices.Compact(changes), ", ")
	if analyzer.Err != nil || actual != test.expected {
		t.Errorf("%s\n     got %s (%v)\nexpected %s", test.input, actual, analyzer.Err, test.expected)
	}
}

type testCase struct{ input, expected string }

var scriptTests = []testCase{
	// Read-only commands, and paths in prose.
	{`cat d/one.json | jq . | grep -c x; ls -l d/*; sed -n 1p d/one.json; awk '{print}' d/one.json`, ""},
	{`git add d && git commit -m "d/one.json" -m 'rm d > x'; echo "rm -rf d > e" # rm d`, ""},
	{"git commit -m \"$(cat <<'EOF'\nIt's (all) in d/one.json; $(rm x)\nEOF\n)\"", ""},
	{`gh --title "d/one.json is new"; find d -name '*.json' -exec cat {} +; command -v rm; bash -n x`, ""},
	{`git rm --cached a; evaluate do p.put --path a --output b; true 2>&1 >&2 <a`, "maybe b"},
	{`python3 -m json.tool --indent 2 a; xxd -l 9 a; base64 a; yamllint a; uniq a -`, ""},
	{`git shortlog -s d; git rev-list -1 HEAD -- d; git remote show origin; git restore --staged d`, ""},
	{`lint --exclude d a; format --extend-exclude=d b`, "maybe a, maybe b"},
	// Redirects.
	{`echo >a 2>>b &>c >|e <>f >&g`, "write a, write b, write c, write e, write f, write g"},
	{`{ echo; } > "a b"; while :; do :; done >b`, "write a b, write b"},
	{"cat > a <<EOF\nrm b\n$(rm c)\nEOF", "write a, remove c"},
	// Working directory.
	{`cd d && rm a; cd ..; rm b`, "remove d/a, remove b"},
	{`(cd d; rm a); rm b; cd d | cat; rm c; cd d & rm e`, "remove d/a, remove b, remove c, remove e"},
	{`pushd d; rm a; popd; rm b; cd d; cd -; rm c; cd; rm e`, "remove d/a, remove b, remove c, remove /home/u/e"},
	{`if true; then cd d; fi; rm a; f() { cd /; rm b; }; rm c`, "remove d/a, remove /b, remove d/c"},
	{`cd "$(git rev-parse --show-toplevel)" && rm d/a`, "maybe d/a"},
	{`cd $(mktemp -d) && rm a`, "maybe /tmp/*/a"},
	// Words.
	{`rm 'd'/"o"n\e.json $'\x61' ~/b -- -c`, "remove d/one.json, remove a, remove /home/u/b, remove -c"},
	{`rm d/*.json 'd/*' d/{a,b}`, "remove d/one.json, remove d/two.json, remove d/*, remove d/a, remove d/b"},
	{`X=d; export Y=$X/a; rm "$Y" ${X}/b "$PWD/c" $(pwd)/e`, "remove d/a, remove d/b, remove c, remove e"},
	{`X=; rm ${X:-a} "$X"b; Y=c true; rm $Y`, "remove a, remove b"},
	{`rm $A "$(cat list)" d/$B d/$C.txt $D/a`, "maybe d/*, remove d/*.txt, maybe a"},
	{`for f in d/*.json; do mv $f ${f%.json}; done`, "remove d/one.json, write d/one, remove d/two.json, write d/two"},
	{
		"echo $(rm a) `rm b` <(rm c); [[ -n $(rm e) ]]; x=$(rm f); case $(rm g) in *) rm h;; esac",
		"remove a, remove b, remove c, remove e, remove f, remove g, remove h",
	},
	{`for i in {1..9999}; do for j in {1..9999}; do echo $i; done; done; rm a`, "remove a"},
	{"a=xx;" + strings.Repeat("a=$a$a;", 100) + "rm b", "remove b"},
	// Wrappers.
	{`sudo -u me env -i A=1 nice -n 5 timeout -s KILL 9 nohup /bin/rm -rf a`, "remove a"},
	{`env -C d rm a; time \rm b; uv run rm c`, "remove d/a, remove b, remove c"},
	{`bash -euo pipefail -c 'cd d; sh -c "rm \$1" _ a'; eval "rm b"`, "remove d/a, remove b"},
	{"echo 'rm a' | sh; bash <<'E'\nrm b\nE\nsh <<< 'rm c'", "remove a, remove b, remove c"},
	{
		`echo a b | xargs -n 1 rm; ls d/*.json | xargs -I{} cp x {}.bak; cat list | xargs rm`,
		"remove a, remove b, write d/*.json.bak",
	},
	{`find d -type f | grep x | xargs -0 rm; find e -delete; find f -exec rm {} \;`, "maybe d/*, maybe e/*, maybe f/*"},
	{
		`grep -rl --include '*.json' x d a | xargs sed -i x; rm $(rg -l -e x d); rm $(grep x d/one.json)`,
		"maybe d/*, write a, maybe d/*",
	},
	{
		`find d | while IFS= read -r -d '' f; do rm "$f"; done; f=a; read f < list; rm $f`,
		"maybe d/*, remove d, remove d/.hidden, remove d/one.json, remove d/two.json",
	},
	// Programs.
	{
		`find . -name 'o*.json' -delete`,
		"maybe *, remove d/one.json",
	},
	{
		`find . -path ./d -prune -o -type f -exec rm {} +`,
		"maybe *, remove a b",
	},
	{
		`find d -mindepth 1 ! \( -iname 'ONE*' -o -name '.*' \) -print0 | xargs -0 sed -i x`,
		"maybe d/*, write d/two.json",
	},
	{
		`find . -maxdepth 1 -name '*.json' -delete; find . -mtime +7 -delete; find . -name "$x" -delete`,
		"maybe *",
	},
	{
		`find . -type f -exec grep -q x {} \; -delete; find . | xargs tool`,
		"maybe *",
	},
	{
		`grep -rl 'in \(two\|a\)' --include '*.json' | xargs sed -i x`,
		"maybe *, write d/two.json",
	},
	{
		`rm $(rg -li 'IN (ONE|.hid)' d)`,
		"maybe d/*, remove d/one.json",
	},
	{
		`gzip a; gzip -k b; dos2unix c; iconv -o e`,
		"remove a, maybe b, write c, write e",
	},
	{
		"patch -p1 <<E\n--- x/a\n+++ y/d/a\t0\n@@\n--- x/b\n+++ /dev/null\n@@\nE",
		"write d/a, remove b",
	},
	{
		"git apply <<E\n--- a/a\n+++ b/a\n@@\nE\ngit apply --check <<E\n--- a/b\n+++ b/b\n@@\nE",
		"write a",
	},
	{`sponge a; python -m json.tool x b; xxd -r x c; git restore -SW e`, "write a, write b, write c, maybe e"},
	{
		`curl -sSLo a u; curl -Xpost u; wget -qO- u; wget --output-document=b`,
		"write a, maybe a, maybe u, write b, maybe b",
	},
	{
		`cp -r x/a d; cp a b; cp -t e a; cp a b f/; ln -s /x/g`,
		"write d/a, write b, write e/a, write f/a, write f/b, write g",
	},
	{
		`mv a d; git -C d mv b c; git rm -r e; git checkout -- f`,
		"remove a, write d/a, remove d/b, write d/c, remove e, maybe f",
	},
	{
		`sed -i.bak s/a/b/ a; sed -Ei -e x b; sed -i '' x c; perl -pi -e x e; gawk -i inplace x f`,
		"write a, write b, write c, write e, write f",
	},
	{
		`tee -a a; touch -r x b; truncate -s 0 c; dd if=x of=e; sort -o f x; uniq x g; mkdir -pm 700 h`,
		"write a, write b, write c, write e, write f, write g, folder h",
	},
	{`python3 fix.py --out=a "a b" -v`, "maybe fix.py, maybe a, maybe a b"},
	{`evaluate --write-baseline a --output=b .`, "write b, write a"},
	{"cd d && apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: $a\n*** End Patch\nEOF", "remove d/$a"},
}

func TestAnalyzeScript(t *testing.T) {
	root := createProject(t)
	for _, test := range scriptTests {
		analyzer := newAnalyzer(root)
		analyzer.AnalyzeScript(test.input)
		assertChanges(t, analyzer, root, test)
	}
}

func TestAnalyzeScriptErrors(t *testing.T) {
	for script, expected := range map[string]string{
		`echo "a`:                          "does not parse",
		`sh -c 'echo "a'`:                  "does not parse",
		strings.Repeat("$(", 1<<20):        "nested too deeply",
		`x='eval $x'; eval $x`:             "nested too deeply",
		strings.Repeat("a;", 1<<17):        "more than 200000 statements",
		strings.Repeat("comment ", 1<<20):  "longer than 4 MiB",
		`apply_patch '*** Delete File: a'`: "Begin Patch",
	} {
		analyzer := newAnalyzer(t.TempDir())
		analyzer.AnalyzeScript(script)
		if analyzer.Err == nil || !strings.Contains(analyzer.Err.Error(), expected) {
			t.Errorf("%.40s: got %v, expected %s", script, analyzer.Err, expected)
		}
	}
}

func TestAnalyzeScriptListsCommands(t *testing.T) {
	analyzer := newAnalyzer("/p")
	analyzer.AnalyzeScript(`cd d; env A=1 python3.12 -u x/run.py a | python -m pkg.tool; python -c run.py; cat run.py`)
	var actual []string
	for _, command := range analyzer.Commands[1:] {
		actual = append(actual, command.Dir+" "+command.Program+" "+command.Script)
	}
	if expected := []string{"/p/d python3.12 run.py", "/p/d python tool.py", "/p/d python ", "/p/d cat "}; !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestAnalyzePowerShell(t *testing.T) {
	for script, isSupported := range map[string]bool{
		`Get-Content a | Select-String "b c"; git status`: true, `evaluate ask p.next`: true,
		`Remove-Item a`: false, `rm a`: false, `echo a > b`: false, `echo $(rm a)`: false, `echo "a\"; rm b; "\"`: false,
	} {
		analyzer := newAnalyzer("/p")
		analyzer.AnalyzePowerShell(script)
		if (analyzer.Err == nil) != isSupported {
			t.Errorf("%s: got %v", script, analyzer.Err)
		}
	}
}

var patchTests = []testCase{
	{"*** Begin Patch\n*** Add File: a\n+*** Delete File: x\n*** Delete File: /b\n*** End Patch", "write a, remove /b"},
	{
		"*** Begin Patch\n*** Update File: a b\n*** Move to: c\n@@\n *** Add File: x\n-y\n*** End of File\n*** Add File: d\n",
		"write a b, remove a b, write c, write d",
	},
	{
		"<<'EOF'\r\n*** Begin Patch\r\n*** Environment ID: x\r\n  *** Delete File: a \r\n*** End Patch\r\nEOF\r\n",
		"remove a",
	},
}

func TestAnalyzePatch(t *testing.T) {
	for _, test := range patchTests {
		analyzer := newAnalyzer("/p")
		analyzer.AnalyzePatch(test.input)
		assertChanges(t, analyzer, "/p", test)
	}
}

// FuzzPatch requires that no text hides a file that is added after it.
func FuzzPatch(f *testing.F) {
	for _, test := range patchTests {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		analyzer := newAnalyzer("/p")
		analyzer.AnalyzePatch("*** Begin Patch\n" + text + "\n*** Add File: last\n+x\n*** End Patch\n")
		if !slices.Contains(analyzer.Changes, shell.Change{Path: "/p/last", Op: shell.Write, Intent: shell.Write}) {
			t.Errorf("got %v", analyzer.Changes)
		}
	})
}

func FuzzScript(f *testing.F) {
	for _, test := range scriptTests {
		f.Add(test.input)
	}
	root := createProject(f)
	f.Fuzz(func(t *testing.T, text string) {
		analyzer := newAnalyzer(root)
		analyzer.AnalyzeScript(text)
		for _, change := range analyzer.Changes {
			if !filepath.IsAbs(change.Path) {
				t.Errorf("%q is not absolute", change.Path)
			}
		}
	})
}
