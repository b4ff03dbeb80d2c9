package snapshot

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
)

// overlay applies the pending steps of interrupted commits in memory,
// so that a reader sees the whole commit without writing anything.
type overlay struct {
	mu sync.RWMutex
	// removed contains the paths whose content on disk is hidden.
	removed map[string]bool
	// added maps each new path to its kind, and staged maps each new file to the path of its content.
	added  map[string]Kind
	staged map[string]string
}

func (o *overlay) remove(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.removed == nil {
		o.removed, o.added, o.staged = map[string]bool{}, map[string]Kind{}, map[string]string{}
	}
	o.removed[name] = true
	for other := range o.added {
		if paths.IsWithin(other, name) {
			delete(o.added, other)
		}
	}
}

func (o *overlay) add(name string, kind Kind, staged string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.added[name], o.staged[name] = kind, staged
	for _, dir := range paths.Ancestors(name) {
		if dir != "." {
			o.added[dir] = Directory
		}
	}
}

// contentPath returns the path on disk of the content of the file name.
func (o *overlay) contentPath(name string) string {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if o.added[name] == File {
		return o.staged[name]
	}
	return name
}

// pendingKind returns the kind that name will have, or "" if no pending step affects it.
func (o *overlay) pendingKind(name string) Kind {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if o.added[name] == "" && o.isRemoved(name) {
		return Missing
	}
	return o.added[name]
}

func (o *overlay) isRemoved(name string) bool {
	return o.removed[name] || slices.ContainsFunc(paths.Ancestors(name), func(dir string) bool { return o.removed[dir] })
}

// applyToListing returns children and err, the result of listing dir on disk, as they will be after the pending steps.
func (o *overlay) applyToListing(dir string, children []child, err error) ([]child, error) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	if len(o.removed) == 0 {
		return children, err
	}
	if o.isRemoved(dir) || (o.added[dir] == Directory && errors.Is(err, fs.ErrNotExist)) {
		children, err = nil, nil
	}
	children = slices.DeleteFunc(children, func(c child) bool {
		return o.removed[join(dir, c.name)] || o.added[join(dir, c.name)] != ""
	})
	for name, kind := range o.added {
		if path.Dir(name) == dir {
			children = append(children, child{name: path.Base(name), kind: kind})
		}
	}
	return children, err
}

// readCommittedChildren lists dir. If actions may commit there, it first waits for a commit in progress.
// Every path below dir is resolved through this listing, so the overlay is complete before it is needed.
func (s *Snapshot) readCommittedChildren(dir string) ([]child, error) {
	if path.IsAbs(dir) { // mounted, so no action of this workspace commits there
		return s.readChildren(dir)
	}
	isLocked := dir == "." && len(s.StateDirs) > 0
	if isLocked && s.reads == nil {
		s.setError(s.lock(context.Background(), dir, unix.LOCK_SH))
	}
	children, err := s.readChildren(dir)
	for _, stateDir := range s.StateDirs {
		if !slices.Contains(children, child{name: stateDir, kind: Directory}) {
			continue
		}
		if !isLocked {
			s.setError(s.lock(context.Background(), dir, unix.LOCK_SH))
			isLocked = true
			children, err = s.readChildren(dir)
		}
		s.setError(s.overlayJournal(dir, stateDir))
	}
	return s.overlay.applyToListing(dir, children, err)
}

func (s *Snapshot) overlayJournal(dir, stateDir string) error {
	if _, err := s.root.Lstat(path.Join(dir, stateDir, journal.DirName)); err != nil {
		return nil // there is no journal
	}
	dirRoot, err := s.root.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer dirRoot.Close()
	interrupted := journal.Journal{Root: dirRoot, State: stateDir}
	s.overlay.remove(path.Join(dir, interrupted.HiddenDir()))
	pending, err := interrupted.ReadPendingSteps()
	for _, step := range pending {
		name := path.Join(dir, step.Path)
		switch step.Op {
		case journal.Remove:
			s.overlay.remove(name)
		case journal.Mkdir:
			s.overlay.add(name, Directory, "")
		case journal.Write:
			s.overlay.add(name, File, path.Join(dir, step.Slot))
		}
	}
	return err
}
