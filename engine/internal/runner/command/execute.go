package command

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/process"
)

// executeRuns executes a round's runs concurrently, and returns the next round's input.runs.
func (c *invocation) executeRuns(ctx context.Context, runs []*processRun, nonce string) *ast.Term {
	formatTime := func(actual time.Time) string { return cmp.Or(c.request.Now, actual).UTC().Format(time.RFC3339) }
	return ast.ObjectTerm(parallel.Map(runs, func(run *processRun) [2]*ast.Term {
		started := time.Now()
		result := run.execute(ctx)
		finished := started.Add(time.Since(started)) // monotonic, even if the wall clock is set back
		scratchPath := ""
		if run.scratchDir != nil {
			scratchPath = run.scratchDir.Path
		}
		return terms.TermField(run.name, ast.ObjectTerm(
			terms.Field("ending", string(result.Termination)), terms.Field("error", result.Error),
			terms.Field("exit_code", result.ExitCode), terms.Field("stdout", result.Stdout), terms.Field("stderr", result.Stderr),
			terms.Field("started_at", formatTime(started)), terms.Field("finished_at", formatTime(finished)),
			terms.Field("program", result.Program), terms.Field("os", runtime.GOOS), terms.Field("arch", runtime.GOARCH),
			terms.Field("nonce", nonce), terms.Field("scratch", scratchPath),
		))
	})...)
}

func (r *processRun) execute(ctx context.Context) process.Result {
	req, err := r.Request, r.scratchErr
	req.Dir = filepath.Join(r.workspaceDir, r.workingDir)
	if r.scratchDir != nil {
		req.Dir = filepath.Join(r.workspaceDir, r.scratchDir.Path, r.workingDir)
		err = r.populateScratchDir(ctx)
	}
	if err != nil {
		return req.NotStarted(fmt.Errorf("its scratch folder cannot be prepared: %w", err))
	}
	return process.Run(ctx, req)
}
