package git_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/workspace/git"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// fixtureScript creates the repository "repo", with a submodule and one file for each conversion.
// The filter driver appends to filter.log whenever it runs.
const fixtureScript = `
git config --global user.name t && git config --global user.email t@example.com
git config --global protocol.file.allow always
git config --global filter.a=b.clean 'echo >> ~/filter.log; tr a-z A-Z'
git config --global filter.a=b.smudge 'tr A-Z a-z'
git config --global filter.a=b.required true
git init -q upstream && cd upstream && echo a > a.txt && echo b > b.txt && git add . && git commit -qm first && cd ..
git init -q repo && cd repo && mkdir src docs
printf '%s\n' '*.c ident' '*.ps1 text working-tree-encoding=UTF-16LE eol=crlf' '*.bat eol=crlf' '*.up filter=a=b' \
	> .gitattributes
echo '$Id$' > src/a.c && printf 'a\0\r\0\n\0' > src/a.ps1 && printf '\351\r\n' > src/a.bat && echo a > src/a.up
echo a > docs/a.md && ln -s a.md docs/link
git submodule -q add ../upstream src/module
git add . && git commit -qm first && git tag first
rm src/a.* && git checkout -q .
`

// expectedScript prints git's own list of changes, with those inside the submodule.
const expectedScript = `
list() { git diff --name-status --no-renames --relative --ignore-submodules=$3 $1 | sed "s|	|	$2|"
	git ls-files --others --exclude-standard | sed "s|^|A	$2|"; }
module=$(git rev-parse --show-cdup)src/module
if [ -e $module/.git ]; then
	list first '' all
	commit=$(git rev-parse first:src/module) prefix=$(git ls-files $module)/
	cd $module && list $commit $prefix all
else
	list first '' none
fi
`

func runScript(t *testing.T, dir, script string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-ec", script)
	var stderr strings.Builder
	command.Dir, command.Stderr = dir, &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, stderr.String())
	}
	return string(output)
}

func listChanges(t *testing.T, dir string) []string {
	t.Helper()
	files, err := snapshot.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	changes, err := git.Compare(t.Context(), files, files.Resolve("."), "first")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for status, names := range map[string][]string{"M": changes.Modified, "A": changes.Created, "D": changes.Removed} {
		for _, name := range names {
			lines = append(lines, status+"\t"+name+"\n")
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func TestCompareAgreesWithGit(t *testing.T) {
	const editConverted = `echo b >> src/a.c; printf 'b\0\r\0\n\0' > src/a.ps1; echo b >> src/a.bat; echo b > src/a.up`
	const editSubmodule = `cd src/module; echo c > a.txt; rm b.txt; echo c > c.txt`
	const commitDocs = `echo b > docs/a.md; echo b > docs/b.md; git rm -q docs/link; git add .; git commit -qm second`
	for _, test := range []struct {
		name, script, workspace string
		changeCount             int
	}{
		{"converted files", "", ".", 0},
		{"converted files with new times", "touch src/a.c src/a.ps1 src/a.bat", "src", 0},
		{"edited converted files", editConverted, ".", 4},
		{"edited converted files in a subdirectory", editConverted, "src", 4},
		{"invalid encoding", "printf a > src/a.ps1", ".", 1},
		{"edited submodule", editSubmodule, ".", 3},
		{"commit in a submodule", editSubmodule + "; git add .; git commit -qm second", "src", 3},
		{"uninitialized submodule", "git submodule -q deinit --all", ".", 0},
		{"removed submodule", "rm -rf src/module", ".", 1},
		{"sparse checkout", "git sparse-checkout set src", ".", 0},
		{"sparse index", "git sparse-checkout set --sparse-index src; rm src/a.c", ".", 1},
		{"commit outside a sparse checkout", commitDocs + "; git sparse-checkout set src", ".", 3},
		{"links as files", "git config core.symlinks false; rm docs/link; git checkout -q docs", ".", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			home := t.TempDir()
			t.Setenv("HOME", home)
			t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
			t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			runScript(t, home, fixtureScript+test.script+"\nrm ~/filter.log")
			dir := filepath.Join(home, "repo", test.workspace)
			actual := listChanges(t, dir)
			if _, err := os.Stat(filepath.Join(home, "filter.log")); err == nil {
				t.Error("Compare ran the filter driver")
			}
			expected := slices.Sorted(strings.Lines(runScript(t, dir, expectedScript)))
			if !slices.Equal(actual, expected) || len(actual) != test.changeCount {
				t.Errorf("Compare = %q, git = %q, expected %d changes", actual, expected, test.changeCount)
			}
		})
	}
}
