// Package scratch creates temporary directories for runs. Its creator locks each one,
// which distinguishes a directory in use from one that a killed process left behind.
package scratch

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
)

const (
	namePrefix = ".scratch-"
	dirMode    = 0o777
	fileMode   = 0o666
)

// Dir is one scratch directory.
type Dir struct {
	// Path is relative to the workspace.
	Path string

	root       *os.Root
	lockHandle *os.File
}

// Create creates an empty scratch directory in parentDir, which is relative to workspaceDir.
// The caller must have the workspace's lock, which excludes a concurrent [RemoveStale].
func Create(workspaceDir, parentDir string) (*Dir, error) {
	root, err := os.OpenRoot(workspaceDir)
	if err != nil {
		return nil, err
	}
	scratchDir := &Dir{Path: path.Join(parentDir, namePrefix+rand.Text()), root: root}
	if err = root.MkdirAll(scratchDir.Path, dirMode); err == nil {
		scratchDir.lockHandle, err = tryLock(root, scratchDir.Path)
	}
	if err != nil {
		scratchDir.Remove()
		return nil, err
	}
	return scratchDir, nil
}

// Populate creates dirs and copies files into d. copies maps a path in d to the real path of a workspace file.
func (d *Dir) Populate(ctx context.Context, dirs []string, copies map[string]string) error {
	for _, name := range dirs {
		if err := d.root.MkdirAll(path.Join(d.Path, name), dirMode); err != nil {
			return fmt.Errorf("the folder %s cannot be made: %w", name, errors.Unwrap(err))
		}
	}
	for name, source := range copies {
		if err := errors.Join(ctx.Err(), d.copyFile(path.Join(d.Path, name), source)); err != nil {
			return fmt.Errorf("%s cannot be copied: %w", name, err)
		}
	}
	return nil
}

func (d *Dir) copyFile(name, source string) error {
	sourceFile, err := d.root.OpenFile(source, os.O_RDONLY|unix.O_NONBLOCK, 0) // it may be a pipe
	if err != nil {
		return errors.Unwrap(err)
	}
	defer sourceFile.Close()
	info, err := sourceFile.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	if err := d.root.MkdirAll(path.Dir(name), dirMode); err != nil {
		return errors.Unwrap(err)
	}
	targetFile, err := d.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return errors.Unwrap(err)
	}
	_, err = io.Copy(targetFile, sourceFile)
	return errors.Join(err, targetFile.Close())
}

// Rewrite replaces the content of the copy name with the result of transform.
func (d *Dir) Rewrite(name string, transform func(*io.SectionReader) ([]byte, error)) error {
	target := path.Join(d.Path, name)
	content, err := d.root.ReadFile(target)
	if err == nil {
		content, err = transform(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
	}
	if err == nil { // the copy is removed first, because it may be read-only
		err = errors.Join(d.root.Remove(target), d.root.WriteFile(target, content, fileMode))
	}
	if err != nil {
		return fmt.Errorf("the copy of %s cannot be rewritten: %w", name, err)
	}
	return nil
}

// Remove removes the directory. After an error, the next [RemoveStale] retries.
func (d *Dir) Remove() {
	_ = journal.RemoveAll(d.root, d.Path)
	_ = d.lockHandle.Close()
	_ = d.root.Close()
}

// RemoveStale removes the scratch directories in parentDir whose creators have exited.
func RemoveStale(root *os.Root, parentDir string) {
	entries, _ := fs.ReadDir(root.FS(), parentDir) // on an error there is nothing to remove
	for _, entry := range entries {
		name := path.Join(parentDir, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), namePrefix) {
			if lockHandle, err := tryLock(root, name); err == nil {
				_ = journal.RemoveAll(root, name) // the next call retries
				_ = lockHandle.Close()
			}
		}
	}
}

func tryLock(root *os.Root, name string) (*os.File, error) {
	lockHandle, err := root.OpenFile(name, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(lockHandle.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		return nil, errors.Join(err, lockHandle.Close())
	}
	return lockHandle, nil
}
