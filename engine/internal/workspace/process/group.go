package process

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// processGroup contains the processes of one run. Its leader waits for EOF on a pipe from this process and then
// kills them, so the run ends even if this process is killed.
type processGroup struct {
	leader *exec.Cmd
	// marker is an environment variable of each process, which identifies one that has left the group.
	marker string
}

// leaderScript ignores the signals that a program may send to its own group, and prints a line once it does.
const leaderScript = `trap '' HUP INT QUIT TERM
echo
read -r line
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
	file=${file#/proc/}
	kill -s KILL "${file%/*}"
done
kill -s KILL 0`

func startProcessGroup() (*processGroup, error) {
	marker := "EVALUATE_RUN_" + rand.Text() + "=1"
	leader := exec.Command("/bin/sh", "-c", leaderScript, "evaluate-run", marker) //nolint:gosec // a fixed script
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil {
		return nil, err
	}
	ready, err := leader.StdoutPipe()
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return nil, err
	}
	_, _ = ready.Read(make([]byte, 1)) // if the leader has exited, starting the program fails
	return &processGroup{leader: leader, marker: marker}, nil
}

// kill kills every process of the run. It rescans until none is left, because a process may fork during a scan.
func (g *processGroup) kill() {
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL) // it may have exited
	_ = g.leader.Wait()                                      // it was killed
	const maxAttempts, retryDelay = 200, 5 * time.Millisecond
	for attempt := 0; attempt < maxAttempts && g.killMarked(); attempt++ {
		time.Sleep(retryDelay)
	}
}

// killMarked kills the processes that have the marker, and reports whether there were any. It requires /proc.
func (g *processGroup) killMarked() (killedAny bool) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, name := range environments {
		environment, _ := os.ReadFile(name) //nolint:gosec // a path under /proc
		if bytes.Contains(environment, []byte(g.marker)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(name)))
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have exited
			killedAny = true
		}
	}
	return killedAny
}
