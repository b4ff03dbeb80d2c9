package command_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

func applyEffects(t *testing.T, root string, effects ...string) engine.Answer {
	t.Helper()
	return enginetest.Must(enginetest.Do(t.Context(), root, "apply", "effects=["+strings.Join(effects, ",")+"]"))
}

func formatWrite(name, text, mode string) string {
	return fmt.Sprintf(`{"op": "write", "path": %q, "text": %q, "if_foreign": %q}`, name, text, mode)
}

// readBackups returns the sorted contents of the backups.
func readBackups(root string) (contents []string) {
	for name, content := range enginetest.ReadFiles(root) {
		if strings.HasPrefix(name, ".state/.backups/") && strings.HasSuffix(name, ".bak") {
			contents = append(contents, content)
		}
	}
	slices.Sort(contents)
	return contents
}

func TestForeignFileIsRefused(t *testing.T) {
	before := enginetest.Files{"d": "folder", "d/a": "user", "link": "-> d/a", ".state": "folder", ".state/b": "user"}
	for effect, expected := range map[string]string{
		formatWrite("d/a", "new", "refuse"):                     "d/a",
		formatWrite("link", "new", "refuse"):                    "d/a",
		formatWrite(".state/b", "new", "refuse"):                ".state/b",
		`{"op": "remove", "path": "d", "if_foreign": "refuse"}`: "d/a",
	} {
		root := enginetest.WriteWorkspace(t, before)
		answer := applyEffects(t, root, formatWrite("other", "new", "refuse"), effect)
		refusal := enginetest.Decode[struct {
			Error string
			Paths []string
		}](answer, nil)
		if !answer.Failed || refusal.Error != "WOULD_OVERWRITE" || !slices.Equal(refusal.Paths, []string{expected}) {
			t.Errorf("%s: got %s", effect, answer.JSON)
		}
		if !maps.Equal(enginetest.ReadFiles(root), before) {
			t.Errorf("%s: the workspace changed to %v", effect, enginetest.ReadFiles(root))
		}
	}
}

func TestOwnOutputIsReplacedUntilEdited(t *testing.T) {
	for name, before := range map[string]enginetest.Files{"missing": {}, "empty": {"out": ""}, "identical": {"out": "1"}} {
		root := enginetest.WriteWorkspace(t, before)
		for _, text := range []string{"1", "2"} {
			answer := applyEffects(t, root, formatWrite("out", text, "refuse"))
			if answer.Failed {
				t.Errorf("%s: got %s", name, answer.JSON)
			}
		}
		enginetest.Check(os.WriteFile(filepath.Join(root, "out"), []byte("edited"), 0o600))
		answer := applyEffects(t, root, formatWrite("out", "3", "refuse"))
		if !answer.Failed || readBackups(root) != nil {
			t.Errorf("%s: after an edit, got %s with %v", name, answer.JSON, enginetest.ReadFiles(root))
		}
	}
}

func TestForeignContentIsBackedUpByDefault(t *testing.T) {
	longName := strings.Repeat("é", 127)
	for effects, expected := range map[string][]string{
		`{"op": "write", "path": "d/a", "text": "new"}`:                               {"1"},
		`{"op": "write", "path": "` + longName + `", "text": "new"}`:                  {"4"},
		`{"op": "remove", "path": "d"}`:                                               {"1", "2"},
		`{"op": "remove", "path": "link"}`:                                            nil,
		`{"op": "copy", "path": "c", "from": "d/a"}, {"op": "remove", "path": "d/a"}`: nil,
		`{"op": "write", "path": ".state/c", "text": "new"}`:                          nil,
		formatWrite("d/a", "new", "discard"):                                          nil,
	} {
		root := enginetest.WriteWorkspace(t, enginetest.Files{
			"d/a": "1", "d/e/b": "2", "link": "-> d", ".state/c": "3", longName: "4",
		})
		answer := applyEffects(t, root, effects)
		if answer.Failed || !slices.Equal(readBackups(root), expected) {
			t.Errorf("%s: got %s with %v", effects, answer.JSON, enginetest.ReadFiles(root))
		}
	}
}

func TestOwnOutputIsNotBackedUp(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{"count.json": "1"})
	for range 3 {
		enginetest.Must(enginetest.Do(t.Context(), root, "count"))
	}
	backups := readBackups(root)
	if !slices.Equal(backups, []string{"1"}) || enginetest.ReadFiles(root)["count.json"] != "4\n" {
		t.Errorf("got %v", enginetest.ReadFiles(root))
	}
}

func TestInvalidEffectOnProvenanceIsAnError(t *testing.T) {
	for effect, expected := range map[string]string{
		formatWrite("a", "1", "refuze"):                     `did you mean "refuse"`,
		formatWrite(".state/.written.json", "1", "discard"): "reserved",
		formatWrite(".state/.backups/a", "1", "discard"):    "reserved",
	} {
		_, err := enginetest.Do(t.Context(), enginetest.WriteWorkspace(t, nil), "apply", "effects=["+effect+"]")
		if !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%s: got %v", effect, err)
		}
	}
}

func TestReplacedFileAndBackupKeepOwnerAndMode(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can assign another owner")
	}
	const uid, gid = 1234, 5678
	root := enginetest.WriteWorkspace(t, enginetest.Files{"a": "1"})
	enginetest.Check(os.Chown(filepath.Join(root, "a"), uid, gid))
	applyEffects(t, root, formatWrite("a", "2", "backup"))
	for _, name := range []string{"a", ".state/.backups/6b86b273ff34-a.bak"} {
		info := enginetest.Must(os.Stat(filepath.Join(root, name)))
		stat := info.Sys().(*syscall.Stat_t)
		if stat.Uid != uid || stat.Gid != gid || info.Mode() != 0o600 {
			t.Errorf("%s has owner %d:%d and mode %v", name, stat.Uid, stat.Gid, info.Mode())
		}
	}
}
