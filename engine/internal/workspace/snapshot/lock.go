package snapshot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
)

// BeginWriting locks the workspace exclusively until [Snapshot.Close], and completes any interrupted commit.
// It must precede every read. From then on, the snapshot records its read set.
func (s *Snapshot) BeginWriting(ctx context.Context) error {
	if err := s.lock(ctx, ".", unix.LOCK_EX); err != nil {
		return err
	}
	s.reads = readSet{}
	for _, stateDir := range s.StateDirs {
		if err := s.Journal(stateDir).Recover(); err != nil {
			return err
		}
	}
	return nil
}

// Journal returns the journal in stateDir.
func (s *Snapshot) Journal(stateDir string) journal.Journal {
	return journal.Journal{Root: s.root, State: stateDir}
}

// lock takes a flock on dir itself, which the system releases if the process is killed. A lock file could be deleted
// while it is locked, and cannot be created in a read-only directory.
func (s *Snapshot) lock(ctx context.Context, dir string, lockMode int) error {
	handle, err := s.root.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.locks = append(s.locks, handle)
	s.mu.Unlock()
	var signals []*os.File
	defer func() {
		if len(signals) > 0 {
			closeAll(signals)
			_ = unix.Rmdir(s.fallbackSignalDir(dir)) // another waiting writer creates it again
		}
	}()
	if lockMode == unix.LOCK_SH {
		s.yieldToWriter(dir)
	}
	for deadline := time.Now().Add(s.Limits.LockTimeout()); ; sleepWithJitter() {
		err := unix.Flock(int(handle.Fd()), lockMode|unix.LOCK_NB)
		isBusy := errors.Is(err, unix.EWOULDBLOCK)
		switch {
		case err == nil && lockMode == unix.LOCK_SH && s.Lease > 0:
			s.scheduleLeaseRelease(dir, handle, s.Lease)
			return nil
		case err == nil || (!isBusy && lockMode == unix.LOCK_SH): // without lock support, no writer can commit
			return nil
		case !isBusy:
			return fmt.Errorf("%s cannot be locked: %w", filepath.Join(s.Dir, dir), err)
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case time.Now().After(deadline):
			return fmt.Errorf("another command has held the lock on %s for %d s (limit: lock_seconds)",
				filepath.Join(s.Dir, dir), s.Limits.LockSeconds)
		}
		if lockMode == unix.LOCK_EX {
			previous := signals
			signals = s.signalWaiting(dir)
			closeAll(previous)
		}
	}
}

// yieldToWriter prevents a stream of readers from starving a writer.
// It waits for at most a second, so that a writer which is only waiting causes no reader to time out.
func (s *Snapshot) yieldToWriter(dir string) {
	for deadline := time.Now().Add(time.Second); s.hasWaitingWriter(dir) && time.Now().Before(deadline); {
		sleepWithJitter()
	}
}

func sleepWithJitter() {
	const maxDelay = 8 * time.Millisecond
	time.Sleep(rand.N(maxDelay)) //nolint:gosec // jitter needs no secure source
}
