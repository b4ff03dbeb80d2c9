package snapshot_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// createOldWorkspace returns a workspace with a state directory, and files that were modified an hour ago.
func createOldWorkspace(t *testing.T) string {
	t.Helper()
	dir, past := t.TempDir(), time.Now().Add(-time.Hour)
	err := os.Mkdir(filepath.Join(dir, ".state"), 0o750)
	for _, name := range []string{"a", "b", "c"} {
		name = filepath.Join(dir, name)
		err = errors.Join(err, os.WriteFile(name, []byte("old"), 0o600), os.Chtimes(name, past, past))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func openWithLease(t *testing.T, dir string, lease time.Duration) *snapshot.Snapshot {
	t.Helper()
	snap, err := snapshot.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	snap.StateDirs, snap.Lease = []string{".state"}, lease
	return snap
}

func readText(snap *snapshot.Snapshot, name string) string {
	text, err := snap.ReadText(name, document.PlainText)
	if err != nil {
		return err.Error()
	}
	return text.Content
}

func writeFiles(t *testing.T, dir string, names ...string) {
	t.Helper()
	writer := openWithLease(t, dir, 0)
	defer writer.Close()
	err := writer.BeginWriting(t.Context())
	for _, name := range names {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte("new"), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestReaderReleasesLockAfterLease(t *testing.T) {
	dir := createOldWorkspace(t)
	reader := openWithLease(t, dir, time.Millisecond)
	defer reader.Close()
	readText(reader, "a")
	writeFiles(t, dir, "a", "b")
	if actual := readText(reader, "a") + readText(reader, "c"); actual != "oldold" || reader.Err() != nil {
		t.Errorf("what was read before, or not changed, is %q (%v)", actual, reader.Err())
	}
	readText(reader, "b")
	if !errors.Is(reader.Err(), snapshot.ErrConcurrentCommit) {
		t.Errorf("after half of a commit, got %v", reader.Err())
	}
}

func TestReadConsistentlyRetriesAfterCommit(t *testing.T) {
	dir := createOldWorkspace(t)
	actual, err := snapshot.ReadConsistently(func(lease time.Duration) (string, error) {
		reader := openWithLease(t, dir, lease)
		defer reader.Close()
		first := readText(reader, "a")
		if first == "old" {
			writeFiles(t, dir, "a", "b")
		}
		return first + readText(reader, "b"), reader.Err()
	})
	if actual != "newnew" || err != nil {
		t.Errorf("got %q (%v)", actual, err)
	}
}

func TestOverlappingReadersDoNotStarveWriter(t *testing.T) {
	t.Run("with a state directory", func(t *testing.T) { writeAmongReaders(t, createOldWorkspace(t)) })
	t.Run("before a state directory exists", func(t *testing.T) {
		dir := createOldWorkspace(t)
		if err := os.Remove(filepath.Join(dir, ".state")); err != nil {
			t.Fatal(err)
		}
		writeAmongReaders(t, dir)
		if _, err := os.Stat(filepath.Join(dir, ".state")); err == nil {
			t.Error("waiting for the lock created the state directory")
		}
	})
}

func writeAmongReaders(t *testing.T, dir string) {
	t.Helper()
	done := make(chan struct{})
	previous := openWithLease(t, dir, time.Millisecond)
	readText(previous, "a")
	var readers sync.WaitGroup
	defer readers.Wait()
	defer close(done)
	readers.Go(func() {
		for { // each reader ends only once the next has begun
			next := openWithLease(t, dir, 100*time.Millisecond)
			readText(next, "a")
			if next.Err() != nil && !errors.Is(next.Err(), snapshot.ErrConcurrentCommit) {
				t.Error(next.Err())
			}
			previous.Close()
			select {
			case <-done:
				next.Close()
				return
			case <-time.After(time.Millisecond):
				previous = next
			}
		}
	})
	writeFiles(t, dir, "a")
}

func TestWaitingWriterDoesNotFailReader(t *testing.T) {
	dir := createOldWorkspace(t)
	unleasedReader, writer, reader := openWithLease(t, dir, 0), openWithLease(t, dir, 0), openWithLease(t, dir, 0)
	readText(unleasedReader, "a")
	writerErr := make(chan error)
	go func() { writerErr <- writer.BeginWriting(t.Context()) }()
	time.Sleep(50 * time.Millisecond)
	reader.Limits.LockSeconds = 0
	if actual := readText(reader, "a"); actual != "old" || reader.Err() != nil {
		t.Errorf("got %q (%v)", actual, reader.Err())
	}
	reader.Close()
	unleasedReader.Close()
	if err := <-writerErr; err != nil {
		t.Error(err)
	}
	writer.Close()
}
