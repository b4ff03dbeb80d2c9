package atomicfile_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/atomicfile"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

func TestWriteFollowsSymlinks(t *testing.T) {
	root := enginetest.WriteWorkspace(t,
		enginetest.Files{"a": "old", "d/link": "-> ../a", "dangling": "-> d/b", "loop": "-> loop"})
	enginetest.Check(atomicfile.WriteFile(filepath.Join(root, "d/link"), []byte("1")))
	enginetest.Check(atomicfile.WriteFile(filepath.Join(root, "dangling"), []byte("2")))
	if err := atomicfile.WriteFile(filepath.Join(root, "loop"), nil); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("got %v for a symlink loop", err)
	}
	expected := enginetest.Files{
		"a": "1", "d": "folder", "d/b": "2", "d/link": "-> ../a", "dangling": "-> d/b",
		"loop": "-> loop",
	}
	if got := enginetest.ReadFiles(root); !maps.Equal(got, expected) {
		t.Errorf("got %v", got)
	}
}

func TestFailedWriteChangesNothing(t *testing.T) {
	before := enginetest.Files{"a": "old"}
	root := enginetest.WriteWorkspace(t, before)
	err := atomicfile.Write(filepath.Join(root, "a"), func(w io.Writer) error {
		enginetest.Must(io.WriteString(w, "partial"))
		return syscall.ENOSPC
	})
	if !errors.Is(err, syscall.ENOSPC) || !maps.Equal(enginetest.ReadFiles(root), before) {
		t.Errorf("got %v with %v", err, enginetest.ReadFiles(root))
	}
}

func TestWritePreservesOwnerAndMode(t *testing.T) {
	name := filepath.Join(enginetest.WriteWorkspace(t, enginetest.Files{"a": "old"}), "a")
	if os.Getuid() == 0 {
		enginetest.Check(os.Chown(name, 1234, 5678))
	}
	before := enginetest.Must(os.Stat(name)).Sys().(*syscall.Stat_t)
	enginetest.Check(atomicfile.WriteFile(name, []byte("new")))
	after := enginetest.Must(os.Stat(name)).Sys().(*syscall.Stat_t)
	if after.Uid != before.Uid || after.Gid != before.Gid || after.Mode != before.Mode || after.Ino == before.Ino {
		t.Errorf("got %+v, replacing %+v", after, before)
	}
}
