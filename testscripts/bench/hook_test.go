//go:build bench

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// measureHookJobs times the hook before a tool call, in small and in large repositories.
func measureHookJobs(t *testing.T) (jobs []job) {
	t.Helper()
	const (
		shell = `"Bash", "tool_input": {"command": "cd src && python3 solve.py | tee ../log.txt"}`
		write = `"Write", "tool_input": {"file_path": %q}`
	)
	project := generateWorkspace(t, 10_000, generateManifest)
	requireNoError(t, os.Mkdir(filepath.Join(project, ".mathmod"), 0o750))
	small, large := createTestgenRun(t, 20, 10), createTestgenRun(t, 500, 250)
	for _, row := range []struct {
		name, dir, tool string
		denied          bool
	}{
		{"outside any subject", t.TempDir(), shell, false},
		{"mathmod among 10,000 files, a shell command", project, shell, false},
		{"mathmod among 10,000 files, a denial", project, fmt.Sprintf(write, ".mathmod/state.json"), true},
		{"testgen run of 20 files, a write", small, fmt.Sprintf(write, "test/a.py"), false},
		{"testgen run of 500 files, a write", large, fmt.Sprintf(write, "test/a.py"), false},
		{"testgen run of 500 files, a denial", large, fmt.Sprintf(write, "app/a.py"), true},
	} {
		hook := newHookInvocation(row.dir, `{"hook_event_name": "PreToolUse", "tool_name": `+row.tool+"}")
		result := measureJobs(t, 51, []string{"`hook`, " + row.name}, hook)[0]
		reply, err := os.ReadFile(result.Output)
		requireNoError(t, err)
		if (len(reply) > 0) != row.denied || strings.Contains(string(reply), "evaluate cannot ") {
			t.Fatalf("%s: the reply is %q", row.name, reply)
		}
		jobs = append(jobs, result)
	}
	return jobs
}

func newHookInvocation(dir, event string) invocation {
	hook := newEvaluateInvocation(dir, "hook")
	hook.Stdin = event
	return hook
}
