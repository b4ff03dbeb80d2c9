package journal_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

type scenario struct {
	before  enginetest.Files
	effects string
	after   enginetest.Files
}

// formatRecord returns the write record of a commit that wrote "2" at name.
func formatRecord(name string) string {
	return fmt.Sprintf("{\n  \"version\": 1,\n  \"sha256\": {\n    %q: \"%x\"\n  }\n}\n", name, sha256.Sum256([]byte("2")))
}

var scenarios = map[string]scenario{
	"files": {
		enginetest.Files{
			".state": "folder", ".state/a.json": "1", "gone.json": "2",
			"to-new.json": "-> new/b.json", "to-gone.json": "-> gone.json",
		},
		`[{"op": "write", "path": ".state/a.json", "text": "3"}, {"op": "copy", "path": "new/b.json", "from": "gone.json"},
		  {"op": "remove", "path": "gone.json"}]`,
		enginetest.Files{
			".state": "folder", ".state/a.json": "3", ".state/.written.json": formatRecord("new/b.json"),
			"new": "folder", "new/b.json": "2", "to-new.json": "-> new/b.json", "to-gone.json": "-> gone.json",
		},
	},
	"a directory is recreated": {
		enginetest.Files{"d": "folder", "d/a.json": "1", "d/b.json": "2", "d/c.json": "3"},
		`[{"op": "remove", "path": "d/a.json"}, {"op": "remove", "path": "d"}, {"op": "write", "path": "d/b.json", "text": "2"}]`,
		enginetest.Files{
			"d": "folder", "d/b.json": "2", ".state": "folder", ".state/.written.json": formatRecord("d/b.json"),
			".state/.backups": "folder", ".state/.backups/.gitignore": "*\n",
			".state/.backups/6b86b273ff34-d%2Fa.json.bak": "1", ".state/.backups/4e07408562be-d%2Fc.json.bak": "3",
		},
	},
	"a link becomes a directory": {
		enginetest.Files{"d": "folder", "d/a.json": "1", "link": "-> d"},
		`[{"op": "remove", "path": "link"}, {"op": "write", "path": "link/a.json", "text": "2"}, {"op": "folder", "path": ".state"}]`,
		enginetest.Files{
			".state": "folder", ".state/.written.json": formatRecord("link/a.json"),
			"d": "folder", "d/a.json": "1", "link": "folder", "link/a.json": "2",
		},
	},
}

// readWorkspaceView returns what a decision or an action sees.
func readWorkspaceView(t *testing.T, root string, asWriter bool) string {
	t.Helper()
	call := enginetest.Engine().Ask
	if asWriter {
		call = enginetest.Engine().Do
	}
	answer, err := call(t.Context(), engine.Request{Name: "demo.view", Root: root})
	if err != nil || answer.Failed {
		t.Fatalf("%s%v", answer.JSON, err)
	}
	return string(answer.JSON)
}

func requireOnDisk(t *testing.T, root string, expected enginetest.Files) {
	t.Helper()
	if actual := enginetest.ReadFiles(root); !maps.Equal(actual, expected) {
		t.Fatalf("on disk: %v\nexpected: %v", actual, expected)
	}
}

func TestCommitIsAtomicUnderKill(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcomes := map[string]enginetest.Files{
				readWorkspaceView(t, enginetest.WriteWorkspace(t, s.before), false): s.before,
				readWorkspaceView(t, enginetest.WriteWorkspace(t, s.after), false):  s.after,
			}
			var history strings.Builder
			for step, killed := 1, true; killed; step++ {
				root := enginetest.WriteWorkspace(t, s.before)
				var message string
				message, killed = childProcess{Root: root, Effects: s.effects, KillAtStep: step}.run(t)
				if message != "" {
					t.Fatal(message)
				}
				onDisk, readerView := enginetest.ReadFiles(root), readWorkspaceView(t, root, false)
				requireOnDisk(t, root, onDisk) // a reader writes nothing
				if outcomes[readerView] == nil {
					t.Fatalf("after a kill at step %d, a reader sees %s", step, readerView)
				}
				killRecovery(t, root, readerView)
				requireOnDisk(t, root, outcomes[readerView])
				fmt.Fprint(&history, maps.Equal(outcomes[readerView], s.after), " ")
			}
			if actual := history.String(); !strings.Contains(actual, "false true true") || strings.Contains(actual, "true false") {
				t.Errorf("expected a single commit point: %s", actual)
			}
		})
	}
}

// killRecovery kills one recovery after another, each a step further, until one ends.
func killRecovery(t *testing.T, root, expected string) {
	t.Helper()
	for step, killed := 1, true; killed; {
		onDisk := enginetest.ReadFiles(root)
		var message string
		message, killed = childProcess{Root: root, Effects: "[]", KillAtStep: step}.run(t)
		if actual := readWorkspaceView(t, root, false); message != "" || actual != expected {
			t.Fatalf("during recovery, a reader sees %s, not %s%s", actual, expected, message)
		}
		if maps.Equal(onDisk, enginetest.ReadFiles(root)) { // every recovery repeats that step
			step++
		}
	}
	if actual := readWorkspaceView(t, root, true); actual != expected {
		t.Fatalf("a writer sees %s, not %s", actual, expected)
	}
}

func TestRecoveryKeepsLaterEdit(t *testing.T) {
	const committed = 4 // after the journal's directory, the draft and one file
	root := enginetest.WriteWorkspace(t, enginetest.Files{"a.json": "1"})
	const effects = `[{"op": "write", "path": "a.json", "text": "2", "if_foreign": "discard"}]`
	childProcess{Root: root, Effects: effects, KillAtStep: committed}.run(t)
	enginetest.Check(os.WriteFile(filepath.Join(root, "a.json"), []byte("3"), 0o600))
	onDisk := enginetest.ReadFiles(root)
	_, readErr := enginetest.Engine().Ask(t.Context(), engine.Request{Name: "demo.view", Root: root})
	_, writeErr := enginetest.Do(t.Context(), root, "view")
	for _, err := range []error{readErr, writeErr} {
		if !strings.Contains(fmt.Sprint(err), "a.json was edited after an interrupted commit that replaces it with .state/.evaluate/0") {
			t.Errorf("got %v", err)
		}
	}
	requireOnDisk(t, root, onDisk)
	enginetest.Check(os.Remove(filepath.Join(root, ".state/.evaluate/0")))
	readWorkspaceView(t, root, true)
	requireOnDisk(t, root, enginetest.Files{"a.json": "3"})
}
