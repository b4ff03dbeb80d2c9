package gitignore_test

import (
	"encoding/json/v2"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/workspace/gitignore"
)

// fixtureScript creates the repository "main", its linked worktree "linked" and its submodule "main/module".
const fixtureScript = `
printf '[user]\nname = t\nemail = t@example.com\n[include]\npath = included\n' > .gitconfig
printf '[includeIf "gitdir:~/main/"]\npath = conditional\n[alias]\nl = "!f() { echo \\"$1\\"; }; f"\n' > included
printf '[Core]\nexcludesFile = ~/excludes\n' > conditional
echo '*.global' > excludes
mkdir -p .config/git && echo '*.xdg' > .config/git/ignore
git init -q upstream && git -C upstream commit -q --allow-empty -m first
git init -q main && cd main
git -c protocol.file.allow=always submodule -q add ../upstream module
git commit -q -m first && git worktree add -q ../linked
git init -q folded && git -C folded config core.ignoreCase true && echo '*.LOG' > folded/.gitignore
echo '*.local' >> .git/info/exclude
echo '*.xdg' >> .git/modules/module/info/exclude
cd ..
for root in main linked main/module main/folded upstream; do
	for dir in . build src src/build src/deep/er docs/a/b linking; do
		mkdir -p $root/$dir
		for name in a.log keep.log a.global keep.global a.local a.xdg a.tmp top '#a' 'space ' b1.o é.txt; do
			: > "$root/$dir/$name"
		done
	done
done
printf '\357\273\277*.log\r\n!keep.*\r\n# comment\r\nbuild/\r\n/top\r\n\\#a\nspace\\ \ndocs/**/b\nsrc/deep/*.tmp' \
	> main/.gitignore
printf '!build\nb[0-9].o  \nkeep.log\n/é.txt\n' > main/src/.gitignore
echo '!*' > main/build/.gitignore
ln -s ../src/.gitignore main/linking/.gitignore
ln -s ../src main/linking/build
`

func createFixture(t *testing.T) string {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
	command := exec.CommandContext(t.Context(), "sh", "-ec", fixtureScript)
	command.Dir = home
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return home
}

// listIgnoredByGit runs git in dir, so that the rules of the innermost repository apply.
func listIgnoredByGit(t *testing.T, dir string, entries []os.DirEntry) map[string]bool {
	t.Helper()
	var input strings.Builder
	for _, entry := range entries {
		input.WriteString(entry.Name() + "\x00")
	}
	command := exec.CommandContext(t.Context(), "git", "check-ignore", "--no-index", "--stdin", "-z")
	command.Dir, command.Stdin = dir, strings.NewReader(input.String())
	output, err := command.Output()
	exitErr, hasExited := errors.AsType[*exec.ExitError](err)
	if err != nil && (!hasExited || exitErr.ExitCode() != 1) { // 1 means that no path is ignored
		t.Fatalf("git check-ignore in %s: %v", dir, err)
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(output), "\x00") {
		ignored[name] = true
	}
	return ignored
}

func compareWithGit(t *testing.T, matcher *gitignore.Matcher, workspaceDir, dir string) (ignoredCount int) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(workspaceDir, dir))
	if err != nil {
		t.Fatal(err)
	}
	expected := listIgnoredByGit(t, filepath.Join(workspaceDir, dir), entries)
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		actual := matcher.IsIgnored(name, entry.IsDir())
		if actual != expected[entry.Name()] {
			t.Errorf("IsIgnored(%q) = %t, but git disagrees", name, actual)
		}
		if actual {
			ignoredCount++
		}
		if entry.IsDir() && entry.Name() != ".git" {
			ignoredCount += compareWithGit(t, matcher, workspaceDir, name)
		}
	}
	return ignoredCount
}

func TestMatcherAgreesWithGit(t *testing.T) {
	home := createFixture(t)
	for _, workspace := range []string{"main", "main/src/deep", "main/build", "main/module", "linked", "upstream"} {
		t.Run(workspace, func(t *testing.T) {
			workspaceDir := filepath.Join(home, workspace)
			matcher := gitignore.New(workspaceDir)
			if compareWithGit(t, matcher, workspaceDir, ".") == 0 {
				t.Error("the fixture contains no ignored path")
			}
			encoded, err := json.Marshal(matcher.Rules())
			if err != nil {
				t.Fatal(err)
			}
			var rules gitignore.Rules
			if err := json.Unmarshal(encoded, &rules); err != nil {
				t.Fatal(err)
			}
			compareWithGit(t, gitignore.NewFromRules(rules), workspaceDir, ".")
		})
	}
}

func TestGitignoreAppliesOutsideRepository(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*.log\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	matcher := gitignore.New(dir)
	for name, expected := range map[string]bool{"a/b.log": true, "a/b.txt": false, "../b.log": false, "/b.log": false} {
		if actual := matcher.IsIgnored(name, false); actual != expected {
			t.Errorf("IsIgnored(%q) = %t, expected %t", name, actual, expected)
		}
	}
}
