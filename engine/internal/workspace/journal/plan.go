package journal

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxNameBytes is the limit of common file systems, which they enforce only once the parent directory exists.
const maxNameBytes = 255

// buildManifest converts changes to steps, or returns an error if one cannot be applied. It writes nothing.
func (j Journal) buildManifest(changes []Change) (manifest, error) {
	plan := manifest{Version: formatVersion}
	if info, err := j.Root.Lstat(j.State); err == nil && !info.IsDir() { // readers do not follow a link to a journal
		return plan, fmt.Errorf("%s contains the journal, so it must be a directory and not a symbolic link", j.State)
	}
	for i, change := range changes {
		step := Step{Op: change.Op, Path: change.Path, Slot: j.slotPath(i)}
		isRemoved := isRemovedBy(plan.Steps, step.Path)
		err := j.checkStep(step, isRemoved)
		if err == nil && step.Op != Mkdir && !isRemoved {
			step.Before, err = j.computeFingerprint(step.Path)
		}
		if err == nil && step.Op == Write && step.Path == j.State {
			err = syscall.EISDIR
		}
		if err != nil {
			return plan, wrapWriteError(step.Path, err)
		}
		plan.Steps = append(plan.Steps, step)
	}
	return plan, nil
}

// checkStep returns the error with which step would fail after the commit point.
// isRemoved is set if an earlier step removes its path.
func (j Journal) checkStep(step Step, isRemoved bool) error {
	if strings.ContainsRune(step.Path, 0) {
		return syscall.EINVAL
	}
	if slices.ContainsFunc(strings.Split(step.Path, "/"), func(name string) bool { return len(name) > maxNameBytes }) {
		return syscall.ENAMETOOLONG
	}
	info, err := j.Root.Lstat(step.Path)
	switch {
	case isRemoved || err != nil:
	case step.Op == Write && info.IsDir():
		return syscall.EISDIR
	case step.Op == Mkdir && !info.IsDir():
		return syscall.ENOTDIR
	case step.Op != Mkdir && info.Mode()&fs.ModeSymlink == 0:
		if err := j.checkWritable(step.Path); err != nil {
			return err
		}
	}
	parent := path.Dir(step.Path)
	for !j.exists(parent) {
		parent = path.Dir(parent)
	}
	if isRemoved { // the removal has been checked, and everything below it is new
		return nil
	}
	if info, err = j.Root.Stat(parent); err != nil {
		return err
	}
	if !info.IsDir() {
		return syscall.ENOTDIR
	}
	if j.deviceID(parent) != j.deviceID(j.State) {
		return fmt.Errorf("it is on another file system than %s", j.State)
	}
	return j.checkWritable(parent)
}

func (j Journal) checkWritable(name string) error {
	return unix.Access(filepath.Join(j.Root.Name(), name), unix.W_OK)
}

func (j Journal) deviceID(name string) string {
	info, err := j.Root.Stat(name)
	if err != nil && name != "." {
		return j.deviceID(".")
	}
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Sys().(*syscall.Stat_t).Dev)
}
