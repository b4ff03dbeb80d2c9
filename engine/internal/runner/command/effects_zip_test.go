package command_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

func TestZipIsDeterministic(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{"a": "one", "b": "two"})
	writeZip := func(name string) string {
		applyEffects(t, root, `{"op": "zip", "path": "`+name+`", "members": {"结果/b": "b", "z": "a"}}`)
		return enginetest.ReadFiles(root)[name]
	}
	first := writeZip("1.zip")
	enginetest.Check(os.Chtimes(filepath.Join(root, "a"), time.Time{}, time.Unix(1, 0)))
	enginetest.Check(os.Chmod(filepath.Join(root, "b"), 0o400))
	if writeZip("2.zip") != first {
		t.Error("the bytes differ")
	}
	const utf8Flag = 0x800
	reader := enginetest.Must(zip.NewReader(strings.NewReader(first), int64(len(first))))
	firstMember := reader.File[0]
	if firstMember.Name != "z" || firstMember.Flags&utf8Flag == 0 ||
		string(enginetest.Must(fs.ReadFile(reader, "结果/b"))) != "two" {
		t.Errorf("got %+v", firstMember.FileHeader)
	}
	for members, expected := range map[string]string{
		`{"../a": "a"}`: "no clean, relative name",
		`{"c": "c"}`:    "c: ",
		`["a"]`:         "needs members",
	} {
		effects := `effects=[{"op": "zip", "path": "3.zip", "members": ` + members + `}]`
		_, err := enginetest.Do(t.Context(), root, "apply", effects)
		if !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%s: got %v", members, err)
		}
	}
}

func TestCopyKeepsTheExecutableBit(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{"tool": "x", "same": "x"})
	enginetest.Check(os.Chmod(filepath.Join(root, "tool"), 0o700)) //nolint:gosec // it is a program
	enginetest.Must(enginetest.Do(t.Context(), root, "apply", `effects=[{"op": "copy", "path": "plain", "from": "same"},
		{"op": "copy", "path": "new", "from": "tool"}, {"op": "copy", "path": "same", "from": "tool"}]`))
	for name, expected := range map[string]bool{"plain": false, "new": true, "same": true} {
		mode := enginetest.Must(os.Stat(filepath.Join(root, name))).Mode()
		if (mode&0o100 != 0) != expected {
			t.Errorf("%s has the mode %v", name, mode)
		}
	}
}
