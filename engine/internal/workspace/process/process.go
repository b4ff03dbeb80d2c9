// Package process runs an argv with a timeout and an output limit, and kills every process that it leaves behind.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Request is one program to run.
type Request struct {
	Argv []string
	Dir  string
	// Env lists the "NAME=value" items to add to the caller's environment.
	Env     []string
	Stdin   string
	Timeout time.Duration
	// MaxOutput limits the bytes of each output stream. A program that writes more is killed.
	MaxOutput int
	// KeepTail lets such a program continue, and keeps the end of each stream.
	KeepTail bool
}

// NotStarted returns the result of a run that err prevented from starting.
func (r Request) NotStarted(err error) Result {
	return Result{Termination: NotStarted, Error: fmt.Sprintf("%s cannot be started: %v", r.Argv[0], err), ExitCode: -1}
}

// Termination is the reason why a run ended.
type Termination string

// The kinds of termination.
const (
	Exited              Termination = "exited"
	NotStarted          Termination = "not-started"
	TimedOut            Termination = "timed-out"
	OutputLimitExceeded Termination = "flooded"
)

// Result is the outcome of a run.
type Result struct {
	Termination Termination
	// Error describes a Termination other than Exited.
	Error string
	// ExitCode is 128 plus the signal number if a signal terminated the program.
	ExitCode       int
	Stdout, Stderr string
	// Program is the path of the executable, as found in PATH.
	Program string
}

var (
	errTimedOut    = errors.New("timed out")
	errOutputLimit = errors.New("output limit exceeded")
)

// Run runs a program until it exits, exceeds a limit, or ctx ends.
func Run(ctx context.Context, request Request) Result {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	notStarted := func(err error) Result { return request.NotStarted(unwrapStartError(err)) }
	// Otherwise a missing directory would be reported as a missing program.
	if info, err := os.Stat(cmp.Or(request.Dir, ".")); err != nil || !info.IsDir() {
		return notStarted(fmt.Errorf("%s is no folder", request.Dir))
	}
	stdout, err := newCapture(request, cancel)
	if err != nil {
		return notStarted(err)
	}
	defer stdout.close()
	stderr, err := newCapture(request, cancel)
	if err != nil {
		return notStarted(err)
	}
	defer stderr.close()
	group, err := startProcessGroup()
	if err != nil {
		return notStarted(err)
	}
	//nolint:gosec // the action's purpose is to run this program
	command := exec.CommandContext(ctx, request.Argv[0], request.Argv[1:]...)
	command.Dir = request.Dir
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(request.Stdin), stdout.writer, stderr.writer
	command.Env = append(append(command.Environ(), request.Env...), group.marker)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group.leader.Process.Pid}
	command.WaitDelay = time.Millisecond // an orphaned child may keep stdin open
	if err := command.Start(); err != nil {
		group.kill()
		return notStarted(err)
	}
	timer := time.AfterFunc(request.Timeout, func() { cancel(errTimedOut) })
	_ = command.Wait() // ProcessState and the context's cause describe any error
	timer.Stop()
	group.kill()
	result := Result{
		Termination: Exited, ExitCode: command.ProcessState.ExitCode(),
		Stdout: stdout.collect(), Stderr: stderr.collect(), Program: command.Path,
	}
	if status := command.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		result.ExitCode = 128 + int(status.Signal())
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errTimedOut):
		result.Termination = TimedOut
		result.Error = fmt.Sprintf("%s did not finish in %v s", request.Argv[0], request.Timeout.Seconds())
	case errors.Is(cause, errOutputLimit):
		result.Termination = OutputLimitExceeded
		result.Error = fmt.Sprintf("%s wrote more than %d bytes", request.Argv[0], request.MaxOutput)
	}
	return result
}

func unwrapStartError(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return errors.Unwrap(err)
	}
	if execErr, ok := errors.AsType[*exec.Error](err); ok {
		return execErr.Err
	}
	return err
}
