package hook

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
	"github.com/rulegate/evaluate/engine/report"
)

const maxReportedErrors = 10

// stopFacts is the input of the package core.guard_stop.
type stopFacts struct {
	// Failure is the error that prevented a verdict.
	Failure    string `json:"failure,omitempty"`
	ErrorCount int    `json:"error_count"`
	// Errors has the first maxReportedErrors.
	Errors []errorFact `json:"errors,omitempty"`
}

type errorFact struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Rule    string `json:"rule"`
	Fix     string `json:"fix"`
}

// replyToStop blocks the stop with the errors of the first workspace that does not pass.
func replyToStop(ctx context.Context, workspaces []*workspace) ([]byte, error) {
	for _, w := range workspaces {
		if facts := w.findStopFacts(ctx); facts != nil {
			return buildReply(w, "guard_stop", *facts)
		}
	}
	return nil, nil
}

// findStopFacts checks the host's project directory, or else the whole workspace. It returns nil if the agent may stop.
func (w *workspace) findStopFacts(ctx context.Context) *stopFacts {
	if w.LoadErr != nil {
		return &stopFacts{Failure: w.LoadErr.Error()}
	}
	isProject := discover.MatchAnyProject(w.Catalog)
	scopeDir := w.root.ScopeDir(isProject)
	if w.hostDir == w.root.StartDir {
		scopeDir = w.hostDir
	}
	facts, err := runWithDeadline(ctx, func() (*stopFacts, error) {
		rootDir := w.root.IncludeProject(isProject).Dir
		result, err := w.Run(ctx, check.Request{Paths: []string{scopeDir}, Root: rootDir, Packs: w.request.Packs})
		if err != nil {
			return nil, err
		}
		return w.findRemainingErrors(ctx, result), nil
	})
	if err == nil || errors.Is(err, check.ErrNothingToCheck) {
		return facts
	}
	// Without settings or a marker, the directory may not be a project: a home directory can be too large to search.
	if !w.root.HasSettings && len(w.findCandidates(scopeDir, paths.ResolveSymlinks(w.event.WorkingDir))) == 0 {
		return nil
	}
	return &stopFacts{Failure: err.Error()}
}

// findRemainingErrors returns the errors in result, except those of subjects that wait for the user.
// It returns nil if every failing subject waits.
func (w *workspace) findRemainingErrors(ctx context.Context, result *report.Report) *stopFacts {
	waitingSubjects, hasOtherFailure := w.findWaitingSubjects(ctx, result)
	if !hasOtherFailure {
		return nil
	}
	facts := &stopFacts{}
	for _, finding := range result.Findings {
		isWaiting := slices.ContainsFunc(waitingSubjects, func(c candidate) bool {
			return c.pack.Name == parsePackName(finding.Rule) && paths.IsWithin(resolvePath(finding.Path), c.dir)
		})
		if finding.Level != report.Error || isWaiting {
			continue
		}
		facts.ErrorCount++
		if len(facts.Errors) < maxReportedErrors {
			facts.Errors = append(facts.Errors, errorFact{finding.Path, finding.Line, finding.Message, finding.Rule, finding.Fix})
		}
	}
	return facts
}

// findWaitingSubjects returns the failing subjects that wait for the user, and reports whether any other subject fails.
func (w *workspace) findWaitingSubjects(
	ctx context.Context, result *report.Report,
) (waitingSubjects []candidate, hasOtherFailure bool) {
	evaluated := map[candidate]bool{}
	for _, gate := range result.Gates {
		if gate.Status == report.Pass {
			continue
		}
		gatePack, _ := w.Catalog.Pack(parsePackName(gate.ID)) // nil for plain Rego
		if gatePack == nil || !w.Catalog.DefinesRule(gatePack, pack.WaitsRule) {
			hasOtherFailure = true
			continue
		}
		subject := candidate{gatePack, resolvePath(gate.Subject)}
		switch {
		case evaluated[subject]:
		case w.isWaitingForUser(ctx, subject):
			waitingSubjects = append(waitingSubjects, subject)
		default:
			hasOtherFailure = true
		}
		evaluated[subject] = true
	}
	return waitingSubjects, hasOtherFailure
}

func (w *workspace) isWaitingForUser(ctx context.Context, subject candidate) bool {
	rules := w.newEvaluator(ctx, subject, []string{subject.pack.Package(pack.WaitsRule[0])})
	defer rules.close()
	return rules.isTrue(pack.WaitsRule)
}

// parsePackName returns the pack in the id of a gate or a rule.
func parsePackName(id string) string {
	name, _, _ := strings.Cut(id, "/")
	return name
}
