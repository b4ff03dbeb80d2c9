// Package check checks a workspace: it finds the subjects, evaluates their gates and builds the report.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check/scope"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/git"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
	"github.com/rulegate/evaluate/engine/report"
	"github.com/rulegate/evaluate/engine/request"
)

// ErrNothingToCheck is wrapped by the error of a check that finds no subject.
var ErrNothingToCheck = errors.New("nothing to check")

// Request is the public [request.Check].
type Request = request.Check

// checker is the state of one check.
type checker struct {
	Policies
	suppressions
	request   request.Check
	selection selection
	env       builtin.Environment
	snap      *snapshot.Snapshot
	scope     *scope.Scope
	stdin     *inputFile
	progress  progress
	// dataRedactor masks the credentials in the conftest data files. It is built on first use.
	dataRedactor func() *redact.File
	// omittedSubjects contains the subjects that are outside the scope, each with its pack.
	omittedSubjects []coverageGap
	diagrams        []report.Diagram
}

// Run checks a workspace. An error means that there is no verdict.
func (p Policies) Run(ctx context.Context, req request.Check) (*report.Report, error) {
	return snapshot.ReadConsistently(func(lease time.Duration) (*report.Report, error) {
		return p.runOnce(ctx, req, lease)
	})
}

func (p Policies) runOnce(ctx context.Context, req request.Check, lease time.Duration) (*report.Report, error) {
	p.Catalog.Verdict.Precompile()
	root, args, err := resolveRootAndPaths(req)
	if err != nil {
		return nil, err
	}
	env, err := p.OpenWorkspace(root)
	if err != nil {
		return nil, err
	}
	snap := env.Snapshot
	defer snap.Close()
	snap.Lease = lease
	if req.Reference != "" {
		if _, err := git.ResolveTree(ctx, snap.Dir, req.Reference); err != nil {
			return nil, err
		}
	}
	return p.checkEnvironment(ctx, env, req, args)
}

// checkEnvironment checks the paths in args on env's snapshot.
func (p Policies) checkEnvironment(
	ctx context.Context, env builtin.Environment, req request.Check, args []string,
) (*report.Report, error) {
	snap := env.Snapshot
	c := &checker{Policies: p, request: req, env: env, snap: snap, progress: progress{notify: req.Progress}}
	c.dataRedactor = sync.OnceValue(c.buildDataRedactor)
	if err := c.applySettings(env.Settings); err != nil {
		return nil, err
	}
	if err := c.resolveInputs(args); err != nil {
		return nil, err
	}
	outcomes, err := c.evaluateAll(ctx)
	if err := cmp.Or(ctx.Err(), snap.Err(), err); err != nil {
		return nil, err
	}
	if len(outcomes) == 0 {
		return nil, fmt.Errorf("%w in %s: %s", ErrNothingToCheck, strings.Join(args, ", "), c.selection.formatMissingInputs())
	}
	linkOutcomes, err := c.buildReadErrorOutcomes(c.findOutsideLinks(outcomes))
	if err != nil {
		return nil, err
	}
	outcomes = append(outcomes, linkOutcomes...)
	settingsOutcome, err := c.reconcileSuppressions(outcomes)
	if err != nil {
		return nil, err
	}
	return c.buildReport(outcomes, settingsOutcome)
}

// resolveRootAndPaths applies the defaults of a request's Root and Paths.
func resolveRootAndPaths(req request.Check) (root string, args []string, err error) {
	args = req.Paths
	if len(args) == 0 {
		args = []string{"."}
	}
	if req.Root == "" {
		first := args[0]
		if first == stdinPath {
			first = "."
		}
		root, err = config.Find(first)
		return root, args, err
	}
	if len(req.Paths) == 0 {
		workingDir, _ := paths.RealPath(".")
		if rootDir, err := paths.RealPath(req.Root); err == nil && !paths.IsWithin(workingDir, rootDir) {
			args = []string{req.Root}
		}
	}
	return req.Root, args, nil
}

// resolveInputs sets the scope from the path arguments, and reads standard input if it is one of them.
func (c *checker) resolveInputs(args []string) (err error) {
	if slices.Contains(args, stdinPath) {
		if c.stdin, err = c.readStdin(); err != nil {
			return err
		}
	}
	osPaths := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == stdinPath })
	c.scope, err = scope.New(c.snap, osPaths, c.request.Exclude)
	return err
}

// evaluateAll returns the outcomes of the conftest gates, and then those of the packs.
func (c *checker) evaluateAll(ctx context.Context) ([]outcome, error) {
	outcomes, candidates, err := c.scanScope(ctx)
	if err != nil {
		return nil, err
	}
	activePacks := slices.DeleteFunc(slices.Clone(c.selection.packs), func(selected *pack.Pack) bool {
		return !slices.ContainsFunc(candidates, func(candidate discover.Candidate) bool { return candidate.Pack == selected })
	})
	if len(activePacks) > 0 && !c.scope.IsWholeWorkspace() {
		// A subject's findings can depend on other subjects, and must not depend on the scope.
		others, err := discover.NewFinder(c.snap, activePacks...).MatchWorkspace(c.scope.Tree.Entries)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, others...)
	}
	conftestCount := len(outcomes)
	for _, active := range activePacks {
		packOutcomes, err := c.evaluatePack(ctx, active, candidates)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, packOutcomes...)
	}
	if err := c.requireTargetsChecked(outcomes[conftestCount:]); err != nil {
		return nil, err
	}
	listErrorOutcomes, err := c.buildReadErrorOutcomes(c.scope.Tree.ListErrors)
	return append(outcomes, listErrorOutcomes...), err
}
