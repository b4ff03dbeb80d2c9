package snapshot

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
)

// readKey identifies one read from disk. The lookup of a name is independent of the rest of its directory,
// so a new sibling is not a conflict.
type readKey struct {
	operation, path string
}

// observation is the result of a read, and a function that repeats the read.
type observation struct {
	result any
	repeat func(current *Snapshot) any
}

// listOperation is the operation of a directory listing.
const listOperation = "list"

type readSet map[readKey]observation

// recordRead adds the first result of a read to the read set, which only a writer has. It returns result.
func recordRead[T comparable](s *Snapshot, operation, name string, result T, repeat func(current *Snapshot) T) T {
	if s.reads == nil {
		return result
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	key := readKey{operation, name}
	if s.reads[key].repeat == nil {
		s.reads[key] = observation{result, func(current *Snapshot) any { return repeat(current) }}
	}
	return result
}

// listChanged repeats every read on current, and returns the sorted paths whose result differs.
func (r readSet) listChanged(current *Snapshot) (paths []string) {
	keys := slices.Collect(maps.Keys(r))
	isUnchanged := parallel.Map(keys, func(key readKey) bool { return r[key].repeat(current) == r[key].result })
	for i, key := range keys {
		if !isUnchanged[i] {
			paths = append(paths, key.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// cloneUncached returns a snapshot of the same workspace that reads the disk again. It shares the root of s.
func (s *Snapshot) cloneUncached() *Snapshot {
	current := newSnapshot(s.Dir, s.root)
	current.Limits, current.mounts = s.Limits, s.mounts
	return current
}

// ChangedError reports a path that has changed since it was read.
type ChangedError struct {
	Path string
}

func (e *ChangedError) Error() string {
	return fmt.Sprintf("%s changed while the action was deciding", e.Path)
}

// VerifyReadSet repeats every read, and returns a [*ChangedError] if a result differs.
// It treats hiddenPath as missing.
func (s *Snapshot) VerifyReadSet(hiddenPath string) error {
	current := s.cloneUncached()
	current.overlay.remove(hiddenPath)
	if changed := s.reads.listChanged(current); len(changed) > 0 {
		return &ChangedError{Path: slices.Max(changed)}
	}
	return nil
}
