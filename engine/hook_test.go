package engine_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine"
)

func createGuardedProject(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, ".mathmod"), 0o750); err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	return root
}

func assertReplyContains(ctx context.Context, t *testing.T, event io.Reader, expected string) {
	t.Helper()
	evaluator, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	reply, err := evaluator.Hook(ctx, engine.HookRequest{Event: event})
	if err != nil || !strings.Contains(string(reply), expected) || len(reply) > 10_000 {
		t.Errorf("got %.300s (%v), expected %s", reply, err, expected)
	}
}

func newShellEvent(command string) io.Reader {
	const template = `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": %q}}`
	return strings.NewReader(fmt.Sprintf(template, command))
}

func TestHookLimitsEventAndReplySize(t *testing.T) {
	createGuardedProject(t)
	assertReplyContains(t.Context(), t, strings.NewReader(strings.Repeat(" ", 65<<20)), "the event is larger than 64 MiB")
	assertReplyContains(t.Context(), t, newShellEvent("rm .mathmod/"+strings.Repeat("a", 20_000)+"{1..50}"), "And 45 more.")
}

func TestHookRepliesWhenEventReadTimesOut(t *testing.T) {
	createGuardedProject(t)
	event, host := io.Pipe()
	t.Cleanup(func() { _ = host.Close() })
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	assertReplyContains(ctx, t, event, "cannot check this call")
}

func TestHookDeniesWriteOnLockTimeout(t *testing.T) {
	root := createGuardedProject(t)
	for name, text := range map[string]string{
		".evaluate.yaml": "limits: {lock_seconds: 1}",
		"test/generated_unit/generate_process.json": "{}",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	dir, err := os.Open(root)
	if err == nil {
		defer dir.Close()
		err = unix.Flock(int(dir.Fd()), unix.LOCK_EX)
	}
	if err != nil {
		t.Fatal(err)
	}
	assertReplyContains(t.Context(), t, newShellEvent("touch test/a.py"), "another command has held the lock")
}
