package command_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

func TestLaterRoundReceivesChangedPaths(t *testing.T) {
	for source, expected := range map[string][]string{
		"touch read.txt d/beside; echo b > unread": nil,
		"echo b > read.txt; echo b > d/hashed":     {"d/hashed", "read.txt"},
		"rm read.txt; touch absent":                {"absent", "read.txt"},
		"echo b > own/file":                        {"own/file"},
	} {
		root := enginetest.WriteWorkspace(t, enginetest.Files{"read.txt": "a", "d/hashed": "a", "unread": "a"})
		actual := enginetest.Decode[map[string][]string](enginetest.Do(t.Context(), root, "watch", "script="+source))
		if !slices.Equal(actual["changed"], expected) {
			t.Errorf("%s: got %v, expected %v", source, actual, expected)
		}
	}
}

func TestRoundsAreLimitedAndHaveDistinctNonces(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{".evaluate.yaml": "limits: {rounds: 3}"})
	_, err := enginetest.Do(t.Context(), root, "loop")
	if !strings.Contains(fmt.Sprint(err), "in round 3: demo.loop still asks for runs (limit: rounds)") {
		t.Errorf("got %v", err)
	}
	written := enginetest.ReadFiles(root)["nonces"]
	nonces := strings.Fields(written)
	if !regexp.MustCompile(`^([0-9a-f]{32}\n){2}$`).MatchString(written) || nonces[0] == nonces[1] {
		t.Errorf("got the nonces %q", written)
	}
}

func TestRunResultHasProgramAndTimestamps(t *testing.T) {
	actual := enginetest.Decode[struct {
		Program, OS, Arch string
		Started           time.Time `json:"started_at"`
		Finished          time.Time `json:"finished_at"`
	}](enginetest.Do(t.Context(), t.TempDir(), "run", formatScriptSpec("sleep 1", "")))
	if !strings.HasSuffix(actual.Program, "/sh") || actual.OS != runtime.GOOS || actual.Arch != runtime.GOARCH ||
		!actual.Finished.After(actual.Started) {
		t.Errorf("got %+v", actual)
	}
}

func TestScratchRunIsIsolatedAndCleanedUp(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{
		"d/tool": "#!/bin/sh\ncat ../in; find .. -type f | sort; echo x > ../in; chmod 500 .",
		"real":   "a\n",
		"in":     "-> real",
	})
	enginetest.Check(os.Chmod(filepath.Join(root, "d/tool"), 0o700)) //nolint:gosec // it is a program
	spec := `spec={"argv": ["./tool"], "folder": "d", "scratch": {"files": ["d/tool", "in"]}}`
	actual := enginetest.Decode[runResult](enginetest.Do(t.Context(), root, "run", spec))
	expected := "a\n../d/tool\n../in\n"
	if actual.Stdout != expected || enginetest.ReadFiles(root)["real"] != "a\n" || len(listScratchDirs(root)) > 0 {
		t.Errorf("got %+v, with %v", actual, enginetest.ReadFiles(root))
	}
	spec = formatScriptSpec("true", `, "scratch": {"files": ["absent"]}`)
	actual = enginetest.Decode[runResult](enginetest.Do(t.Context(), root, "run", spec))
	if actual.Ending != "not-started" || !strings.Contains(actual.Error, "absent cannot be copied") ||
		len(listScratchDirs(root)) > 0 {
		t.Errorf("got %+v, with %v", actual, enginetest.ReadFiles(root))
	}
}

func TestOnlyStaleScratchDirsAreRemoved(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{".state/work/.scratch-KILLED/file": "x", ".state/work/notes": "mine"})
	results := make(chan runResult)
	go func() {
		spec := formatScriptSpec(`: > started; until [ -e ../go ]; do sleep 0.01; done; ls`, `, "scratch": {}, "seconds": 60`)
		results <- enginetest.Decode[runResult](enginetest.Do(t.Context(), root, "run", spec))
	}()
	waitUntil(t, "the run starts", func() bool {
		return len(enginetest.Must(filepath.Glob(root+"/.state/work/*/started"))) > 0
	})
	enginetest.Must(enginetest.Do(t.Context(), root, "apply", `effects=[]`))
	enginetest.Check(os.WriteFile(filepath.Join(root, ".state/work/go"), nil, 0o600))
	actual := <-results
	if actual.Stdout != "started\n" || len(listScratchDirs(root)) > 0 ||
		enginetest.ReadFiles(root)[".state/work/notes"] != "mine" {
		t.Errorf("got %+v, with %v", actual, enginetest.ReadFiles(root))
	}
}

func listScratchDirs(root string) []string {
	return enginetest.Must(filepath.Glob(root + "/.state/work/.scratch-*"))
}
