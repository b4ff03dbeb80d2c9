package journal_test

import (
	"context"
	"encoding/json/v2"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
)

const (
	childVariable = "JOURNAL_TEST_CHILD"
	nobodyUID     = 65534
)

// childProcess runs an action in a separate process, with injected faults.
type childProcess struct {
	Root, Effects string
	KillAtStep    int
	MaxFileBytes  uint64
	Unprivileged  bool
}

func TestMain(m *testing.M) {
	if task := os.Getenv(childVariable); task != "" {
		var c childProcess
		enginetest.Check(json.Unmarshal([]byte(task), &c))
		c.runAction()
		return
	}
	m.Run()
}

func (c childProcess) runAction() {
	enginetest.Engine() // load the pack before dropping privileges
	var mu sync.Mutex
	journal.SetAfterStep(func() {
		mu.Lock()
		defer mu.Unlock()
		c.KillAtStep--
		if c.KillAtStep == 0 {
			enginetest.Check(syscall.Kill(os.Getpid(), syscall.SIGKILL))
			select {}
		}
	})
	if c.MaxFileBytes > 0 {
		enginetest.Check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: c.MaxFileBytes, Max: c.MaxFileBytes}))
	}
	if c.Unprivileged && os.Getuid() == 0 {
		enginetest.Check(syscall.Setuid(nobodyUID))
	}
	if _, err := enginetest.Do(context.Background(), c.Root, "apply", "effects="+c.Effects); err != nil {
		fmt.Print(err)
	}
}

// run returns the action's error, and whether it was killed.
func (c childProcess) run(t *testing.T) (message string, killed bool) {
	t.Helper()
	command := exec.CommandContext(t.Context(), enginetest.Must(os.Executable()))
	command.Env = append(os.Environ(), childVariable+"="+string(enginetest.Must(json.Marshal(c))))
	command.Stderr = os.Stderr
	output, err := command.Output()
	killed = command.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL
	if err != nil && !killed {
		t.Fatal(err)
	}
	return string(output), killed
}
