package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/trace"
	"github.com/rulegate/evaluate/engine/report"
)

// Inspection selects the diagnostics of a check.
type Inspection struct {
	// Trace contains globs of rules. The trace explains why each did or did not fire.
	Trace []string
	// Profile requests the evaluation time of each rule.
	Profile bool
}

// Inspect is [Engine.Check], with the same report, and also writes the selected diagnostics to out as text.
func (e *Engine) Inspect(
	ctx context.Context, request CheckRequest, inspection Inspection, out io.Writer,
) (_ *report.Report, err error) {
	defer recoverInto(&err)
	if len(inspection.Trace) == 0 && !inspection.Profile {
		return e.Check(ctx, request)
	}
	probe := &trace.Probe{Timed: inspection.Profile}
	if probe.Traced, err = e.matchWorkspaceRules(request, inspection.Trace...); err != nil {
		return nil, err
	}
	result, err := e.Check(probe.Attach(ctx), request)
	if err != nil {
		return nil, err
	}
	for _, line := range append(probe.FormatTraces(result), probe.FormatProfile()...) {
		fmt.Fprintln(out, report.Printable(line))
	}
	return result, nil
}

// Snapshot returns the subjects of a check as JSON, each with its gates, its input, and the calls by which rules read
// the workspace. With a glob of rules, it has only their calls, with the results, even if earlier gates fail.
func (e *Engine) Snapshot(ctx context.Context, request CheckRequest, rule string) (_ json.RawMessage, err error) {
	defer recoverInto(&err)
	probe := &trace.Probe{ReadAll: rule == ""}
	if rule != "" {
		if probe.Read, err = e.matchWorkspaceRules(request, rule); err != nil {
			return nil, err
		}
		request.Packs, request.Gates = nil, nil
		for _, matched := range probe.Read {
			request.Gates = append(request.Gates, path.Dir(matched.ID))
		}
	}
	if _, err := e.Check(probe.Attach(ctx), request); err != nil {
		return nil, err
	}
	return terms.EncodeJSON(probe.Subjects(rule != ""))
}

func (e *Engine) matchWorkspaceRules(request CheckRequest, globs ...string) (rules []*pack.Rule, err error) {
	root, err := request.Workspace()
	if err != nil {
		return nil, err
	}
	local, err := e.In(root)
	if err != nil {
		return nil, err
	}
	for _, glob := range globs {
		matched, err := local.policies.MatchRules(glob)
		if err != nil {
			return nil, err
		}
		for _, rule := range matched {
			if !slices.Contains(rules, rule) {
				rules = append(rules, rule)
			}
		}
	}
	return rules, nil
}
