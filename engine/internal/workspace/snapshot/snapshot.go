// Package snapshot provides all access to a workspace's files. It reads lazily and caches the results,
// so that every rule gets the same bytes and no file is parsed twice.
//
// Paths are relative to the workspace and use "/". Names match in their exact
// letter case on every file system, so a verdict does not depend on the machine.
package snapshot

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Snapshot is one view of a workspace. It is safe for concurrent use.
type Snapshot struct {
	// Dir is the workspace's absolute path, with links resolved.
	Dir string
	// WorkingDir, if set, replaces the current directory of the process.
	WorkingDir string
	// Limits, Ignore and StateDirs may be changed until the snapshot is shared.
	Limits *limits.Limits
	// Ignore lists the globs of the paths that [Snapshot.Walk] skips.
	Ignore []string
	// StateDirs lists the directories in which actions keep their journals.
	StateDirs []string
	// Lease is how long a reader blocks a waiting writer; see [ReadConsistently]. Zero means until it is closed.
	Lease time.Duration

	root      *os.Root
	mounts    mounts
	listings  parallel.Memo[string, *listing]
	links     parallel.Memo[string, Entry]
	documents parallel.Memo[documentKey, *Parsed]
	digests   parallel.Memo[digestKey, string]
	decoded   parallel.Memo[decodeKey, any]
	zips      parallel.Memo[string, []byte]
	// parseErrors has a key for each [document.Location] at which parsing failed.
	parseErrors     sync.Map
	overlay         overlay
	firstErr        atomic.Pointer[error]
	leaseReleasedAt atomic.Pointer[time.Time]

	mu     sync.Mutex
	locks  []*os.File
	closed bool
	// reads is the read set, and nil unless this snapshot is a writer's.
	reads         readSet
	texts         map[string]*document.Text
	externalFiles map[string]externalEntry
}

// Open returns a snapshot of the directory dir.
func Open(dir string) (*Snapshot, error) {
	dir, err := paths.RealPath(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, paths.UnwrapPathError(err))
	}
	return newSnapshot(dir, root), nil
}

func newSnapshot(dir string, root *os.Root) *Snapshot {
	return &Snapshot{
		Dir: dir, Limits: limits.Default(), root: root,
		texts: map[string]*document.Text{}, externalFiles: map[string]externalEntry{},
	}
}

// Close releases the workspace directory and its locks.
func (s *Snapshot) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	closeAll(s.locks)
	_ = s.root.Close()
	if s.mounts.systemRoot != nil {
		_ = s.mounts.systemRoot.Close()
	}
}

// join is a faster [path.Join] for a dir and a name that are already clean.
func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

func (s *Snapshot) setError(err error) {
	if err != nil {
		s.firstErr.CompareAndSwap(nil, &err)
	}
}

// Err returns the error that invalidates what was read: a lock timeout, a concurrent commit, or an unrecoverable journal.
func (s *Snapshot) Err() error {
	if err := s.firstErr.Load(); err != nil {
		return *err
	}
	return nil
}
