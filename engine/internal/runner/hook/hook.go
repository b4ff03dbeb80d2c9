// Package hook answers the events of an agent's host. Before a tool call it evaluates the packs' guards, and at a stop
// it runs a check. It only collects facts: the rules and messages are in core.guard_call and core.guard_stop.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/request"
)

const (
	// A host runs the tool when a hook times out, so timeout is well below the host's.
	timeout        = 20 * time.Second
	maxLockSeconds = 5
	maxEventBytes  = 64 * limits.Mebibyte
)

// Request is the public [request.Hook].
type Request = request.Hook

// Run returns the reply to an event, or nil if there is no objection.
// An invalid request is an error; an invalid event is answered with a reply.
func Run(ctx context.Context, request Request, load Loader) ([]byte, error) {
	var requestedHost *host.Host
	if request.Host != "" {
		var err error
		if requestedHost, err = host.Find(request.Host); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the hook takes more than %.0f s", timeout.Seconds()))
	defer cancel()
	text, readErr := runWithDeadline(ctx, func() (string, error) { return readEvent(request.Event) })
	currentDir, _ := filepath.Abs(".") // without one, only an absolute cwd in the event is usable
	event, parseErr := host.ParseEvent(text, cmp.Or(currentDir, "/"))
	event.Host = cmp.Or(requestedHost, event.Host)
	eventErr := cmp.Or(readErr, parseErr)
	// A stop is never blocked twice, and an invalid event does not say whether it has been.
	if event.Name == host.Stop && (eventErr != nil || event.StopHookActive) {
		return nil, nil
	}
	// Neither an agent that waits for a background task, nor a sub-agent that returns, claims that the work is done.
	if event.Name == host.Stop && (event.HasRunningTasks || event.AgentID != "") {
		return nil, nil
	}
	workspaces, err := loadWorkspaces(request, event, load)
	if err != nil {
		return nil, err
	}
	switch event.Name {
	case host.Stop:
		return replyToStop(ctx, workspaces)
	case host.BeforeTool, "":
		return replyToCall(ctx, workspaces, eventErr)
	}
	return nil, nil
}

func readEvent(reader io.Reader) (string, error) {
	if reader == nil {
		return "", os.ErrInvalid
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxEventBytes+1))
	if err == nil && len(data) > maxEventBytes {
		_, _ = io.Copy(io.Discard, reader) // a host whose write fails may not read the reply
		return "", errors.New("the event is larger than " + limits.FormatSize(maxEventBytes))
	}
	return document.Decode(data).Content, err
}

// runWithDeadline returns when ctx ends, even if task is still running. It converts a panic of task to an error.
func runWithDeadline[T any](ctx context.Context, task func() (T, error)) (T, error) {
	type taskResult struct {
		value T
		err   error
	}
	done := make(chan taskResult, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- taskResult{err: fmt.Errorf("internal error: %v", cause)}
			}
		}()
		value, err := task()
		done <- taskResult{value, err}
	}()
	select {
	case result := <-done:
		return result.value, result.err
	case <-ctx.Done():
		var zero T
		return zero, context.Cause(ctx)
	}
}
