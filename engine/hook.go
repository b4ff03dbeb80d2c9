package engine

import (
	"context"

	"github.com/rulegate/evaluate/engine/internal/runner/hook"
	"github.com/rulegate/evaluate/engine/request"
)

// HookRequest contains one event of an agent's host.
// [request.Hook] documents its fields.
type HookRequest = request.Hook

// Hook returns the JSON with which to answer the host, or nil for no objection. An event that cannot be
// evaluated is answered too, so an error means only that the request names an unknown pack or host.
func (e *Engine) Hook(ctx context.Context, request HookRequest) (_ []byte, err error) {
	defer recoverInto(&err)
	return hook.Run(ctx, request, func(rootDir, _ string) (hook.PolicySet, error) {
		return loadForHook(e.options, rootDir, func() (*Engine, error) { return e.In(rootDir) })
	})
}

// RunHook is [Engine.Hook] for policies that may not load. Those that do still guard, the others can be repaired, and a
// stop is blocked with the cause. Relative paths in options are resolved against the host's project directory first.
func RunHook(ctx context.Context, options Options, request HookRequest) (_ []byte, err error) {
	defer recoverInto(&err)
	return hook.Run(ctx, request, func(rootDir, hostDir string) (hook.PolicySet, error) {
		local, baseDirs := options, []string{hostDir, ".", rootDir}
		local.Workspace = rootDir
		local.Policies, local.Data = anchorPaths(options.Policies, baseDirs...), anchorPaths(options.Data, baseDirs...)
		return loadForHook(local, rootDir, func() (*Engine, error) { return New(local) })
	})
}
