package journal_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

func formatTwoWrites(name, text string) string {
	return fmt.Sprintf(`[{"op": "write", "path": "a.json", "text": "2", "if_foreign": "discard"},
		{"op": "write", "path": %s, "text": %q, "if_foreign": "discard"}]`, name, text)
}

func TestFullDiskChangesNothing(t *testing.T) {
	before := enginetest.Files{"a.json": "1"}
	for maxFileBytes, name := range map[uint64]string{1000: "b.json", 10: ".state/.evaluate"} {
		root := enginetest.WriteWorkspace(t, before)
		effects := formatTwoWrites(`"b.json"`, strings.Repeat("1", 2000))
		message, _ := childProcess{Root: root, Effects: effects, MaxFileBytes: maxFileBytes}.run(t)
		if expected := "nothing was changed: " + name + " cannot be written: file too large"; message != expected {
			t.Errorf("got %q, expected %q", message, expected)
		}
		requireOnDisk(t, root, before)
	}
}

func TestReadOnlyPathChangesNothing(t *testing.T) {
	before := enginetest.Files{"a.json": "1", ".state": "folder", "d": "folder", "d/b.json": "1"}
	for readOnly, reportedPath := range map[string]string{
		".": "a.json", ".state": ".state", "d": "d/b.json", "d/b.json": "d/b.json",
	} {
		root := enginetest.WriteWorkspace(t, before)
		chmod := func(name string, mode os.FileMode) { enginetest.Check(os.Chmod(filepath.Join(root, name), mode)) }
		for _, name := range []string{"..", ".", "a.json", ".state", "d", "d/b.json"} {
			chmod(name, 0o777)
		}
		chmod(readOnly, 0o555)
		message, _ := childProcess{Root: root, Effects: formatTwoWrites(`"d/b.json"`, "2"), Unprivileged: true}.run(t)
		chmod(readOnly, 0o777)
		if expected := "nothing was changed: " + reportedPath + " cannot be written: permission denied"; message != expected {
			t.Errorf("got %q, expected %q", message, expected)
		}
		requireOnDisk(t, root, before)
	}
}

// After the commit point, any of these errors would block every later action.
func TestInvalidWriteFailsBeforeCommit(t *testing.T) {
	before := enginetest.Files{"a.json": "1", "b.json": "1", "d": "folder", "dangling": "-> nowhere"}
	for name, expected := range map[string]string{
		`"d"`: "is a directory", `".state"`: "is a directory", `"b.json/c"`: "not a directory",
		`"dangling/c"`: "no such file", `"new/\u0000"`: "invalid argument",
		`"new/` + strings.Repeat("n", 256) + `"`: "file name too long",
	} {
		root := enginetest.WriteWorkspace(t, before)
		_, err := enginetest.Do(t.Context(), root, "apply", "effects="+formatTwoWrites(name, "2"))
		if !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%s: got %v, expected %s", name, err, expected)
		}
		requireOnDisk(t, root, before)
	}
}

func TestStateDirMustNotBeSymlink(t *testing.T) {
	before := enginetest.Files{"d": "folder", ".state": "-> d"}
	root := enginetest.WriteWorkspace(t, before)
	_, err := enginetest.Do(t.Context(), root, "apply", "effects="+formatTwoWrites(`"b.json"`, "2"))
	if !strings.Contains(fmt.Sprint(err), "must be a directory") {
		t.Errorf("got %v", err)
	}
	requireOnDisk(t, root, before)
}

func TestReplacedFileKeepsItsMode(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{"a.json": "1"})
	enginetest.Must(enginetest.Do(t.Context(), root, "apply", "effects="+formatTwoWrites(`"b.json"`, "2")))
	requireOnDisk(t, root, enginetest.Files{"a.json": "2", "b.json": "2"})
	if mode := enginetest.Must(os.Stat(filepath.Join(root, "a.json"))).Mode(); mode != 0o600 {
		t.Errorf("got %v", mode)
	}
}
