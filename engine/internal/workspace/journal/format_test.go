package journal_test

import (
	"errors"
	"os"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
)

func TestManifestEncodingIsStable(t *testing.T) {
	for expected, changes := range map[string][]journal.Change{
		`{"version":1,"steps":null}`: nil,
		`{"version":1,"steps":[{"op":"write","path":"\u003ca\u0026\u2028é` + "\ufffd" + `","before":""}]}`: {
			{Op: journal.Write, Path: "<a&\u2028é\xff"},
		},
	} {
		root := enginetest.Must(os.OpenRoot(t.TempDir()))
		var actual []byte
		_ = journal.Journal{Root: root, State: ".state"}.Commit(changes, func(string) error {
			actual = enginetest.Must(root.ReadFile(".state/.evaluate/draft"))
			return errors.New("abort")
		})
		_ = root.Close()
		if string(actual) != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}
