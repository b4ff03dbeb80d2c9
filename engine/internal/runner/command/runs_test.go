package command_test

import (
	"context"
	"encoding/json/v2"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

const rootVariable = "RUNS_TEST_ROOT"

// spawnChildrenScript starts one child in the run's group and, where the system can, one outside it. Each records its pid.
const spawnChildrenScript = `
sleep 600 & echo $! > ids
if command -v setsid > /dev/null; then
	setsid sh -c 'echo $$ >> ids; : > left; exec sleep 600' &
	until [ -e left ]; do sleep 0.01; done
fi
echo $$ >> ids
: > started
`

func TestMain(m *testing.M) {
	if root := os.Getenv(rootVariable); root != "" {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		_, err := enginetest.Do(ctx, root, "run", formatScriptSpec(spawnChildrenScript+"wait", ""))
		fmt.Print(err)
		return
	}
	m.Run()
}

func formatScriptSpec(source, extraFields string) string {
	return fmt.Sprintf(`spec={"argv": ["sh", "-c", %s]%s}`, enginetest.Must(json.Marshal(source)), extraFields)
}

type runResult struct {
	Ending, Error, Stdout, Stderr string
	ExitCode                      int `json:"exit_code"`
}

func TestRunReportsTermination(t *testing.T) {
	root := enginetest.Must(filepath.EvalSymlinks(enginetest.WriteWorkspace(t, enginetest.Files{"d/plain": "text"})))
	for spec, expected := range map[string]runResult{
		formatScriptSpec(`cat plain -; echo "$A" >&2; exit 3`, `, "folder": "d", "stdin": " in", "env": {"A": "b"}`): {
			"exited", "", "text in", "b\n", 3,
		},

		formatScriptSpec(`printf 'a\377'`, `, "output_bytes": 2`): {
			"exited", "", "a\uFFFD", "", 0,
		},
		formatScriptSpec(`kill -s TERM 0; sleep 600`, ""): {
			"exited", "", "", "", 143,
		},
		formatScriptSpec(`exec sleep 600`, `, "seconds": 1`): {
			"timed-out", "sh did not finish in 1 s", "", "", 137,
		},
		formatScriptSpec(`exec yes`, `, "output_bytes": 4`): {
			"flooded", "sh wrote more than 4 bytes", "y\ny\n", "", 137,
		},
		formatScriptSpec(`seq 99999`, `, "output_bytes": 4, "keep_tail": true`): {
			"exited", "", "999\n", "", 0,
		},
		formatScriptSpec(`exec yes >&2`, `, "output_bytes": 4`): {
			"flooded", "sh wrote more than 4 bytes", "", "y\ny\n", 137,
		},
		`spec={"argv": ["no-such-program"]}`: {
			"not-started", "no-such-program cannot be started: executable file not found in $PATH", "", "", -1,
		},
		`spec={"argv": ["./plain"], "folder": "d"}`: {
			"not-started", "./plain cannot be started: permission denied", "", "", -1,
		},
		`spec={"argv": ["sh"], "folder": "no-such-folder"}`: {
			"not-started", "sh cannot be started: " + root + "/no-such-folder is no folder", "", "", -1,
		},
	} {
		actual := enginetest.Decode[runResult](enginetest.Do(t.Context(), root, "run", spec))
		if actual != expected {
			t.Errorf("%s\n     got %+v\nexpected %+v", spec, actual, expected)
		}
	}
}

func TestInvalidRunSpecIsAnError(t *testing.T) {
	for spec, expected := range map[string]string{
		`spec="ls"`:         "it must be an object",
		`spec={"argv": []}`: "it needs an argv",
		formatScriptSpec("true", `, "folder": ".."`):                 "a folder in the workspace",
		formatScriptSpec("true", `, "scratch": {"files": ["../a"]}`): "outside its scratch directory",
		formatScriptSpec("true", `, "second": 1`):                    `did you mean "seconds"?`,
		formatScriptSpec("true", `, "seconds": -1`):                  "seconds cannot be this number",
		`spec={"argv": ["sleep", 1]}`:                                "cannot be this number",
	} {
		_, err := enginetest.Do(t.Context(), t.TempDir(), "run", spec)
		if !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%s: got %v, expected %s", spec, err, expected)
		}
	}
}

func TestRunLeavesNoProcess(t *testing.T) {
	for ending, lastCommand := range map[string]string{"exited": "seq 20000", "flooded": "yes"} {
		root := t.TempDir()
		spec := formatScriptSpec(spawnChildrenScript+lastCommand, `, "output_bytes": 200000`)
		actual := enginetest.Decode[runResult](enginetest.Do(t.Context(), root, "run", spec))
		if actual.Ending != ending || (ending == "exited" && !strings.HasSuffix(actual.Stdout, "\n20000\n")) {
			t.Errorf("got %s after %d bytes, expected %s", actual.Ending, len(actual.Stdout), ending)
		}
		waitForProcessesToExit(t, root)
	}
}

func TestRunIsTerminatedWithItsCaller(t *testing.T) {
	for signalToSend, expected := range map[syscall.Signal]string{
		syscall.SIGINT:  "the runs of round 1 were ended: interrupt signal received",
		syscall.SIGKILL: "",
	} {
		root := t.TempDir()
		var output strings.Builder
		caller := exec.CommandContext(t.Context(), enginetest.Must(os.Executable()))
		caller.Env, caller.Stdout = append(os.Environ(), rootVariable+"="+root), &output
		enginetest.Check(caller.Start())
		waitUntil(t, "the run starts", func() bool {
			_, err := os.Stat(filepath.Join(root, "started"))
			return err == nil
		})
		enginetest.Must(enginetest.Do(t.Context(), root, "apply", "effects=[]")) // the lock is free during a run
		enginetest.Check(caller.Process.Signal(signalToSend))
		if err := caller.Wait(); output.String() != expected {
			t.Errorf("%v: got %q, %v", signalToSend, output.String(), err)
		}
		waitForProcessesToExit(t, root)
	}
}

func waitForProcessesToExit(t *testing.T, root string) {
	t.Helper()
	for pid := range strings.FieldsSeq(string(enginetest.Must(os.ReadFile(filepath.Join(root, "ids"))))) {
		waitUntil(t, "process "+pid+" ends", func() bool {
			status, _ := os.ReadFile("/proc/" + pid + "/stat") // where nothing reaps orphans, they stay as zombies
			return strings.Contains(string(status), ") Z ") ||
				exec.CommandContext(t.Context(), "sh", "-c", "kill -0 "+pid).Run() != nil
		})
	}
}

func waitUntil(t *testing.T, description string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", description)
		}
	}
}
