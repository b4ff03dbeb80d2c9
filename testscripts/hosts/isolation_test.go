package hosts_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var (
	modulesDir   = flag.String("modules", "", "the absolute path of a node_modules that has the packages in package.json")
	evaluatePath = flag.String("evaluate", "", "the absolute path of the binary to test")
	isIsolated   = flag.Bool("isolated", false, "set by the test, when it runs itself in a new network namespace")
)

const sessionTimeout = 5 * time.Minute

// TestMain restarts the tests in a new network namespace, so that a host can reach only the mock model.
func TestMain(m *testing.M) {
	flag.Parse()
	if *modulesDir == "" || *isIsolated {
		os.Exit(m.Run())
	}
	args := []string{"--net", "sh", "-c", `ip link set lo up && exec "$@" -isolated`, "sh"}
	if os.Geteuid() != 0 {
		args = slices.Insert(args, 0, "--map-root-user")
	}
	command := exec.CommandContext(context.Background(), "unshare", append(args, os.Args...)...)
	command.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin"}
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "the tests in a new network namespace failed:", err)
		os.Exit(1)
	}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireOnlyLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	requireNoError(t, err)
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 && device.Flags&net.FlagLoopback == 0 {
			t.Fatalf("the network interface %s is up, so the hosts would not be isolated", device.Name)
		}
	}
}

// sandbox is a project and a new home directory. Its commands inherit no environment variable.
type sandbox struct {
	projectDir, homeDir, binDir, tempDir string
	modelURL                             string
}

func newSandbox(t *testing.T, workspaceDir, modelURL string) sandbox {
	t.Helper()
	s := sandbox{
		projectDir: t.TempDir(), homeDir: t.TempDir(), binDir: t.TempDir(), tempDir: t.TempDir(), modelURL: modelURL,
	}
	requireNoError(t, os.CopyFS(s.projectDir, os.DirFS(workspaceDir)))
	nodePath, err := exec.LookPath("node")
	requireNoError(t, err)
	requireNoError(t, os.Symlink(nodePath, filepath.Join(s.binDir, "node")))
	requireNoError(t, os.Symlink(*evaluatePath, filepath.Join(s.binDir, "evaluate")))
	return s
}

func (s sandbox) writeHomeFiles(t *testing.T, contents map[string]string) {
	t.Helper()
	for name, content := range contents {
		path := filepath.Join(s.homeDir, name)
		requireNoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		requireNoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// runCommand runs program in the project, with the additional variables, and returns its output.
func (s sandbox) runCommand(t *testing.T, variables []string, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), sessionTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.WaitDelay = s.projectDir, time.Minute
	command.Env = append([]string{
		"HOME=" + s.homeDir, "TMPDIR=" + s.tempDir, "PATH=" + s.binDir + ":/usr/bin:/bin",
		"LANG=C.UTF-8", "SHELL=/bin/bash", "DO_NOT_TRACK=1",
	}, variables...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (s sandbox) hasFile(name string) bool {
	_, err := os.Stat(filepath.Join(s.projectDir, name))
	return err == nil
}
