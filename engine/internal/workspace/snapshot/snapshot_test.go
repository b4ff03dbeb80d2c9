package snapshot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// openWorkspace creates a workspace from lines of "path" and "link -> target", where $ is the workspace's path.
func openWorkspace(t *testing.T, lines ...string) *snapshot.Snapshot {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "workspace")
	for _, line := range lines {
		name, target, isLink := strings.Cut(line, " -> ")
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o750)
		if err == nil && isLink {
			err = os.Symlink(strings.Replace(target, "$", dir, 1), name)
		} else if err == nil {
			err = os.WriteFile(name, []byte("first"), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	snap, err := snapshot.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snap.Close)
	return snap
}

func TestResolve(t *testing.T) {
	snap := openWorkspace(t, "a/File", "../secret", "near -> a", "absolute -> $/a/File",
		"back -> ../workspace/a", "out -> ..", "gone -> a/gone", "loop -> loop")
	for name, expected := range map[string]string{
		"a/./b/../File":      "file a/File",
		snap.Dir + "/a":      "folder a",
		"near/File":          "file a/File",
		"absolute":           "file a/File",
		"back":               "folder a",
		"near/new/name":      "missing a/new/name",
		"a/file":             "missing a/file",
		"a/File/below":       "missing a/File/below",
		"gone":               "missing gone",
		"loop":               "missing loop",
		"../secret":          "outside ../secret",
		"out/secret":         "outside out/secret",
		snap.Dir + "-other/": "outside " + snap.Dir + "-other",
	} {
		if entry := snap.Resolve(name); fmt.Sprint(entry.Kind, " ", entry.Real) != expected {
			t.Errorf("%s: got %+v, expected %s", name, entry, expected)
		}
	}
	if entry := snap.ResolveIgnoringCase("NEAR/file"); entry.Path != "near/File" || entry.Kind != snapshot.File {
		t.Errorf("got %+v", entry)
	}
	for _, name := range []string{"../secret", "out/secret", filepath.Join(snap.Dir, "../secret")} {
		_, err := snap.ReadText(name, document.PlainText)
		if err == nil || !strings.Contains(err.Error(), "out of the workspace") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEveryReaderGetsTheSameBytes(t *testing.T) {
	snap := openWorkspace(t, "a.yaml", "link -> a.yaml")
	options := document.Options{Format: document.YAML}
	first, _ := snap.ReadDocument("a.yaml", options)
	for _, name := range []string{"a.yaml", "later"} {
		if err := os.WriteFile(filepath.Join(snap.Dir, name), []byte("second"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if second, _ := snap.ReadDocument("a.yaml", options); second != first {
		t.Error("the file was parsed twice")
	}
	if text, err := snap.ReadText("link", document.PlainText); err != nil || text.Content != "first" {
		t.Errorf("got %v, %v", text, err)
	}
	if entry := snap.Resolve("later"); entry.Kind != snapshot.Missing {
		t.Errorf("got %+v", entry)
	}
	snap.Limits.JSONBytes = 4
	if _, err := snap.ReadText("a.yaml", document.JSON); err == nil {
		t.Error("a cached text bypassed the size limit of another format")
	}
}

func TestWalkFollowsEachLinkOnce(t *testing.T) {
	lines := []string{"d30/file", "d30/up -> ..", ".git/config", "node_modules/file", "skipped/file"}
	for i := range 30 {
		lines = append(lines, fmt.Sprintf("d%d/a -> ../d%d", i, i+1), fmt.Sprintf("d%d/b -> ../d%d", i, i+1))
	}
	snap := openWorkspace(t, lines...)
	snap.Ignore = []string{"skip*"}
	tree, err := snap.Walk(snap.Resolve("."))
	var filePaths []string
	for _, entry := range tree.Entries {
		if entry.Kind == snapshot.File {
			filePaths = append(filePaths, entry.Path)
		}
	}
	if expected := []string{"d30/file", "d29/a/file", "d29/b/file"}; err != nil || !slices.Equal(filePaths, expected) {
		t.Errorf("got %q, %v; expected %q", filePaths, err, expected)
	}
}

func TestWalkReportsListError(t *testing.T) {
	snap := openWorkspace(t, "a/file")
	dir := snap.Resolve("a")
	if err := os.RemoveAll(filepath.Join(snap.Dir, "a")); err != nil {
		t.Fatal(err)
	}
	tree, err := snap.Walk(dir)
	const expected = "a:1:1: the folder cannot be listed: no such file or directory"
	if err != nil || len(tree.ListErrors) != 1 || tree.ListErrors[0].Error() != expected {
		t.Errorf("got %v, %v", tree.ListErrors, err)
	}
}

func TestDanglingGitFileExcludesOnlyIgnoredDirectory(t *testing.T) {
	snap := openWorkspace(t, "linked/a", "dangling/a", "ignored/a", "repository/worktrees/a/HEAD")
	for name, content := range map[string]string{
		".gitignore":    "ignored/",
		"linked/.git":   "gitdir: ../repository/worktrees/a",
		"dangling/.git": "gitdir: ../missing/worktrees/a",
		"ignored/.git":  "gitdir: ../missing/worktrees/a",
	} {
		if err := os.WriteFile(filepath.Join(snap.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for dir, expected := range map[string]bool{"linked": true, "dangling": false, "ignored": true} {
		if snap.IsExcluded(dir) != expected {
			t.Errorf("IsExcluded(%q) = %t", dir, !expected)
		}
	}
}
