// Package atomicfile replaces a file by renaming a complete temporary file over it, so that a reader sees the old
// content or the new content, and a failed write loses nothing.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

const newFileMode = 0o666

// WriteFile is [Write] for content that is in memory.
func WriteFile(name string, content []byte) error {
	return Write(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write creates or replaces the file name with the output of writeContent. It follows symlinks, and preserves the
// attributes that [CopyAttributes] copies. Its error is a [*fs.PathError] for name.
func Write(name string, writeContent func(io.Writer) error) error {
	target, err := ResolveTarget(name)
	if err != nil {
		return err
	}
	return wrapError(name, replaceFile(target, writeContent))
}

// ResolveTarget returns the absolute path, without symlinks, of the file that [Write] would create or replace.
// It returns an error if that file or its directory is not writable.
func ResolveTarget(name string) (string, error) {
	target, err := resolveSymlinks(name)
	if err != nil {
		return "", wrapError(name, err)
	}
	if err := unix.Access(target, unix.W_OK); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", wrapError(name, err)
	}
	return target, wrapError(name, unix.Access(filepath.Dir(target), unix.W_OK))
}

// resolveSymlinks returns the real path of name. Its directory must exist, but its last element need not.
func resolveSymlinks(name string) (string, error) {
	if !filepath.IsAbs(name) {
		workingDir, err := os.Getwd()
		if err != nil {
			return "", err
		}
		name = workingDir + "/" + name // not cleaned, because ".." may follow a symlink
	}
	dir, _ := filepath.Split(name)
	_, err := os.Stat(dir)
	return paths.ResolveSymlinks(name), err
}

func replaceFile(target string, writeContent func(io.Writer) error) error {
	tempName := filepath.Join(filepath.Dir(target), ".evaluate-"+rand.Text()+".tmp")
	temp, err := os.OpenFile(tempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode) //nolint:gosec // the umask applies
	if err != nil {
		return err
	}
	defer os.Remove(tempName) //nolint:errcheck // it does not exist after the rename
	defer temp.Close()
	if original, err := os.Stat(target); err == nil {
		if err := CopyAttributes(temp, original); err != nil {
			return err
		}
	}
	if err := cmp.Or(writeContent(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(tempName, target)
}

// CopyAttributes gives file the permissions, owner and group of original. The operating system lets only a
// privileged process assign another owner; any other process preserves the group if it is a member.
func CopyAttributes(file *os.File, original fs.FileInfo) error {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
	return file.Chmod(original.Mode().Perm())
}

// wrapError reports err against name, so that no message contains the name of the temporary file.
func wrapError(name string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return &fs.PathError{Op: "write", Path: name, Err: err}
}
