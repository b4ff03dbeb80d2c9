package snapshot

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"time"

	"golang.org/x/sys/unix"
)

// ErrConcurrentCommit means that a reader released its lock to a writer, and then read a file that may have changed.
var ErrConcurrentCommit = errors.New("an action changed the workspace while it was being read")

// ReadConsistently repeats read while it returns [ErrConcurrentCommit]. Each attempt has a longer lease, and
// the last holds its lock to the end, so neither the reader nor a writer starves.
func ReadConsistently[T any](read func(lease time.Duration) (T, error)) (T, error) {
	const minLease, maxLease, growthFactor = 250 * time.Millisecond, 16 * time.Second, 4
	for lease := minLease; lease <= maxLease; lease *= growthFactor {
		if value, err := read(lease); !errors.Is(err, ErrConcurrentCommit) {
			return value, err
		}
	}
	return read(0)
}

// scheduleLeaseRelease closes handle, a shared lock on dir, once delay has passed and a writer is waiting.
func (s *Snapshot) scheduleLeaseRelease(dir string, handle *os.File, delay time.Duration) {
	const pollInterval = 20 * time.Millisecond
	time.AfterFunc(delay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		now := time.Now()
		switch {
		case s.closed:
		case s.hasWaitingWriter(dir):
			s.leaseReleasedAt.CompareAndSwap(nil, &now)
			_ = handle.Close() // nothing was written through it
		default:
			s.scheduleLeaseRelease(dir, handle, pollInterval)
		}
	})
}

// signalWaiting tells readers that a writer is waiting for the lock on dir, by a shared lock on each signal directory.
// The signal lasts until the returned handles are closed.
func (s *Snapshot) signalWaiting(dir string) []*os.File {
	handles := s.openSignalDirs(dir)
	if len(handles) == 0 {
		// On an error, the writer only waits longer.
		_ = os.Mkdir(s.fallbackSignalDir(dir), 0o755) //nolint:gosec // the readers of other users open it
		handles = s.openSignalDirs(dir)
	}
	for _, handle := range handles {
		_ = unix.Flock(int(handle.Fd()), unix.LOCK_SH|unix.LOCK_NB) // the caller retries
	}
	return handles
}

// hasWaitingWriter reports whether a writer has called signalWaiting for dir.
func (s *Snapshot) hasWaitingWriter(dir string) bool {
	handles := s.openSignalDirs(dir)
	defer closeAll(handles)
	for _, handle := range handles {
		if errors.Is(unix.Flock(int(handle.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			return true
		}
	}
	return false
}

// openSignalDirs opens the state directories in dir or, if there is none, the fallback directory if that exists.
func (s *Snapshot) openSignalDirs(dir string) (handles []*os.File) {
	for _, stateDir := range s.StateDirs {
		if handle, err := s.root.OpenFile(path.Join(dir, stateDir), os.O_RDONLY|unix.O_DIRECTORY, 0); err == nil {
			handles = append(handles, handle)
		}
	}
	if len(handles) > 0 {
		return handles
	}
	handle, err := os.OpenFile(s.fallbackSignalDir(dir), os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil
	}
	return []*os.File{handle}
}

// fallbackSignalDir returns the signal directory of a workspace that has no state directory yet. It is outside the
// workspace, where a kill would leave a pack's marker behind, and it ignores TMPDIR, which differs between processes.
func (s *Snapshot) fallbackSignalDir(dir string) string {
	return fmt.Sprintf("/tmp/evaluate-waiting-%.12x", sha256.Sum256([]byte(s.AbsolutePath(dir))))
}

func closeAll(handles []*os.File) {
	for _, handle := range handles {
		_ = handle.Close() // nothing was written through it
	}
}

// verifyUnmodified must follow each read from disk. After the lock was released, it fails the snapshot
// if name has been modified or removed since.
func (s *Snapshot) verifyUnmodified(root *os.Root, name string) {
	releasedAt := s.leaseReleasedAt.Load()
	if releasedAt == nil {
		return
	}
	info, err := root.Stat(name)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			s.setError(ErrConcurrentCommit)
		}
		return
	}
	resolution := 50 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 { // the file system may store times in units of two seconds
		resolution = 2 * time.Second
	}
	if info.ModTime().Add(resolution).After(*releasedAt) {
		s.setError(ErrConcurrentCommit)
	}
}
