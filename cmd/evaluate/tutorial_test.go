package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const tutorial = "tutorial.md"

// The tutorial is replayed in an empty directory. Its exit codes are the point, so -update never rewrites them.
func TestTutorialIsCurrent(t *testing.T) {
	page, dir := filepath.Join(repository, "docs", "authors", tutorial), t.TempDir()
	step := regexp.MustCompile("(?s)Save this as `([^`]+)`:\n\n```\\w+\n(.*?)```|```console\n(.*?)```")
	requireCurrent(t, page, step.ReplaceAllStringFunc(read(t, page), func(block string) string {
		match := step.FindStringSubmatch(block)
		if match[1] == "" {
			return "```console\n" + replaySession(t, dir, match[3]) + "```"
		}
		name := filepath.Join(dir, match[1])
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(match[2]), 0o600); err != nil {
			t.Fatal(err)
		}
		return block
	}))
}

func replaySession(t *testing.T, dir, session string) string {
	t.Helper()
	var shown strings.Builder
	for _, part := range strings.Split("\n"+session, "\n$ ")[1:] {
		line, _, _ := strings.Cut(part, "\n")
		shell := exec.CommandContext(t.Context(), "sh", "-c", line)
		shell.Dir = dir
		printed, _ := shell.CombinedOutput() // the exit code is compared below
		expected, ending := 0, ""
		if strings.Contains(part, "\n[exit 1]") {
			expected, ending = 1, "[exit 1]\n"
		}
		if code := shell.ProcessState.ExitCode(); code != expected {
			t.Fatalf("%s exits %d, expected %d:\n%s", line, code, expected, printed)
		}
		fmt.Fprintf(&shown, "$ %s\n%s%s", line, printed, ending)
	}
	return shown.String()
}
