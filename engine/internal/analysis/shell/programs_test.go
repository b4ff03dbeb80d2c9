package shell_test

import (
	"os"
	"path/filepath"
	"testing"
)

const inlineDiff = "--- a/pkg/a.py\n+++ b/pkg/a.py\n@@ -1 +1 @@\n-x\n+y\n"

var projectFiles = map[string]string{
	".git/HEAD": "", ".gitignore": "ignored/\n", "ignored/i.py": "", "venv/v.py": "",
	"pkg/a.py": "", "pkg/notes.txt": "", "test/t.py": "",
	"fix.diff":     inlineDiff,
	"context.diff": "*** pkg/a.py\t1\n--- pkg/a.py.new\t2\n***************\n",
	"git.diff": "diff --git a/pkg/a.py b/pkg/b.py\nsimilarity index 100%\nrename from pkg/a.py\nrename to pkg/b.py\n" +
		"diff --git \"a/pkg/\\303\\251\" \"b/pkg/\\303\\251\"\nnew file mode 100644\nindex 0000000..e69de29\n",
}

var programTests = []testCase{
	// Formatters.
	{`black -l 99 pkg/`, "write pkg/a.py"},
	{`ruff format`, "write pkg/a.py, write test/t.py"},
	{`cd test && ruff check --select I --fix`, "write test/t.py"},
	{`ruff --fix a; ruff --config c format b; isort --profile black c; yapf -i d`, "write a, write b, write c, write d"},
	{`black . --exclude /test; ruff format --exclude 'other,t*'`, "write pkg/a.py"},
	{`python3 -Im black a; python -m ruff format b; uv run -m isort c`, "write a, write b, write c"},
	{`uv -q run --with x python -m black a; uvx ruff@1 format b; pipx run black==25 c`, "write a, write b, write c"},
	{`poetry run .venv/bin/black a; uv tool run isort b; npx -y prettier -w c`, "write a, write b, write c"},
	{`black --check .; python -m black --diff pkg; ruff check; ruff format --check; isort -c .; black -; yapf a`, ""},
	{`clang-format -style=file a; gofmt -l b; ruff check --fix --diff; ruff format --help`, ""},
	{`python -m pytest a; uv pip install b`, "maybe pytest, maybe a, maybe pip, maybe install, maybe b"},
	// Patch files.
	{`patch -p1 < fix.diff`, "write pkg/a.py"},
	{`patch -p1 -i fix.diff`, "write pkg/a.py"},
	{`cat fix.diff | git apply -`, "write pkg/a.py"},
	{`patch -p0 < context.diff`, "write pkg/a.py"},
	{`patch a fix.diff; patch -o b c fix.diff`, "write a, write b"},
	{`cd pkg; git apply ../git.diff`, "remove pkg/a.py, write pkg/b.py, write pkg/é"},
	{`git apply -R git.diff`, "remove pkg/b.py, write pkg/a.py, remove pkg/é"},
	{"cat > git.diff <<'E'\n" + inlineDiff + "E\ngit apply git.diff", "write git.diff, write pkg/a.py"},
	{`git apply --check fix.diff; patch --dry-run -p1 < fix.diff; git apply absent.diff`, ""},
	// Archivers.
	{`tar czf a pkg; tar -C pkg -cf b .; zip -r c pkg; 7z a d pkg`, "write a, write b, write c, write d"},
	{`tar tf a; tar cf - pkg; unzip -l a; gzip -c pkg/a.py; rsync -n pkg/ b; rsync pkg; git archive HEAD pkg`, ""},
	{`tar xfC a b; unzip a -d c; rsync -a --exclude x pkg/ test d`, "maybe b, maybe c, maybe d"},
	{`tar -cf a --remove-files b; zip -m c d`, "write a, remove b, write c, remove d"},
	{`rsync --remove-source-files a b`, "maybe b, remove a"},
}

func TestProgramTable(t *testing.T) {
	root := t.TempDir()
	for name, content := range projectFiles {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range programTests {
		analyzer := newAnalyzer(root)
		analyzer.AnalyzeScript(test.input)
		assertChanges(t, analyzer, root, test)
	}
}
