package journal

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/rulegate/evaluate/engine/internal/base/atomicfile"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Change is an operation on Path, which must contain no symbolic link.
type Change struct {
	Op      Op
	Path    string
	Content []byte
	// Source, if set, is the path of a file whose content and attributes are written instead of Content.
	Source string
	// Executable adds execute permission wherever the file has read permission.
	Executable bool
}

// afterStep is called after each change to the disk. Tests replace it to kill the process there.
var afterStep = func() {}

const (
	newFileMode = 0o666
	newDirMode  = 0o777
)

// Commit applies all of changes, in order, or none. Immediately before the commit point it calls verify
// with [Journal.HiddenDir], and aborts if that returns an error.
func (j Journal) Commit(changes []Change, verify func(hiddenDir string) error) error {
	plan, err := j.buildManifest(changes)
	if err == nil {
		err = j.stageChanges(plan, changes)
	}
	if err == nil {
		err = verify(j.HiddenDir())
	}
	if err == nil {
		err = j.Root.Rename(j.draftPath(), path.Join(j.journalDir(), manifestName))
	}
	if err != nil {
		return errors.Join(fmt.Errorf("nothing was changed: %w", err), j.discard())
	}
	afterStep()
	if err := j.syncDirs(j.journalDir(), j.State, "."); err != nil {
		return wrapUnfinishedError(err)
	}
	return j.applySteps(plan.Steps)
}

// Recover completes a commit that was interrupted after its commit point, and discards one that was interrupted before.
func (j Journal) Recover() error {
	if !j.exists(j.journalDir()) {
		return nil
	}
	pending, err := j.ReadPendingSteps()
	if err != nil {
		return err
	}
	return j.applySteps(pending)
}

// stageChanges writes and syncs the draft of the manifest, and the slot of each write.
func (j Journal) stageChanges(plan manifest, changes []Change) error {
	dir := j.journalDir()
	if !j.exists(j.State) {
		dir = j.stateMarkerPath()
	}
	if err := j.Root.MkdirAll(dir, newDirMode); err != nil {
		return wrapWriteError(j.State, err)
	}
	afterStep()
	manifestJSON, err := json.Marshal(plan, manifestOptions)
	if err != nil {
		return err
	}
	slots := map[string]Change{j.draftPath(): {Op: Write, Path: j.journalDir(), Content: manifestJSON}}
	names := []string{j.draftPath()}
	for i, change := range changes {
		if change.Op == Write {
			slots[j.slotPath(i)] = change
			names = append(names, j.slotPath(i))
		}
	}
	errs := parallel.Map(names, func(slotPath string) error {
		defer afterStep()
		return wrapWriteError(slots[slotPath].Path, j.writeSlot(slotPath, slots[slotPath]))
	})
	if err := cmp.Or(errs...); err != nil { // report a full disk once
		return err
	}
	return j.syncDirs(j.journalDir()) // a slot lost in a power failure would look like a completed step
}

// writeSlot stages the content of change, with the mode and owner of the file that it replaces.
func (j Journal) writeSlot(slotPath string, change Change) error {
	file, err := j.Root.OpenFile(slotPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if err != nil {
		return err
	}
	oldInfo, statErr := j.Root.Lstat(cmp.Or(change.Source, change.Path))
	if statErr == nil && oldInfo.Mode().IsRegular() {
		err = atomicfile.CopyAttributes(file, oldInfo)
	}
	if err == nil && change.Executable {
		err = makeExecutable(file)
	}
	if err == nil {
		err = j.writeContent(file, change)
	}
	if err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

func (j Journal) writeContent(file *os.File, change Change) error {
	if change.Source == "" {
		_, err := file.Write(change.Content)
		return err
	}
	source, err := j.Root.Open(change.Source)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = io.Copy(file, source)
	return err
}

func makeExecutable(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	const readBits, readToExecuteShift = 0o444, 2
	return file.Chmod(info.Mode().Perm() | (info.Mode()&readBits)>>readToExecuteShift)
}

// applySteps applies the pending steps of a commit, and removes the journal.
func (j Journal) applySteps(pending []Step) error {
	changedDirs := map[string]bool{}
	for _, step := range pending {
		if err := j.applyStep(step); err != nil {
			return wrapUnfinishedError(wrapWriteError(step.Path, err))
		}
		for _, dir := range paths.Ancestors(step.Path) { // each may be new
			changedDirs[dir] = true
		}
		afterStep()
	}
	for dir := range changedDirs {
		if err := j.syncDirs(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return wrapUnfinishedError(err)
		}
	}
	if err := j.Root.RemoveAll(path.Join(j.journalDir(), manifestName)); err != nil {
		return wrapUnfinishedError(err)
	}
	afterStep()
	if err := j.discard(); err != nil {
		return wrapUnfinishedError(wrapWriteError(j.journalDir(), err))
	}
	return nil
}

func (j Journal) applyStep(step Step) error {
	switch {
	case step.Op == Mkdir && step.Path == j.State:
		return j.Root.RemoveAll(j.stateMarkerPath())
	case step.Op == Mkdir:
		return j.Root.MkdirAll(step.Path, newDirMode)
	case step.Op == Remove && j.exists(step.Path):
		return j.Root.Rename(step.Path, step.Slot)
	case step.Op == Remove:
		return j.Root.Mkdir(step.Slot, newDirMode)
	}
	if err := j.Root.MkdirAll(path.Dir(step.Path), newDirMode); err != nil {
		return err
	}
	return j.Root.Rename(step.Slot, step.Path)
}

// discard removes the journal, and a state directory that was created only for it.
func (j Journal) discard() error {
	if !j.exists(j.journalDir()) {
		return nil
	}
	createdStateDir := j.exists(j.stateMarkerPath())
	err := RemoveAll(j.Root, j.journalDir())
	if createdStateDir {
		_ = j.Root.Remove(j.State) // this fails if a change created a file in it
	}
	return err
}

func (j Journal) syncDirs(dirs ...string) error {
	for _, name := range dirs {
		dir, err := j.Root.Open(name)
		if err != nil {
			return err
		}
		if err := errors.Join(dir.Sync(), dir.Close()); err != nil {
			return err
		}
	}
	return nil
}

func wrapWriteError(name string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return fmt.Errorf("%s cannot be written: %w", name, err)
}

func wrapUnfinishedError(err error) error {
	return fmt.Errorf("the change is committed, and the next action will finish it: %w", err)
}
