package trace

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/report"
)

type ruleTrace struct {
	rule     string
	location document.Location
	lines    []string
}

func (p *Probe) traceRule(evaluation *rego.Evaluation, rule *pack.Rule, location document.Location) {
	result, bodies := evaluation.Explain(rule.Ref, false)
	var details []string
	status := "did not fire"
	for _, body := range bodies {
		if body.SuccessCount == 0 {
			details = append(details, body.FailureLines...)
			continue
		}
		status = "fired"
		count := message.FormatCount(body.SuccessCount, "time")
		details = append(details, fmt.Sprintf("%s:%d: succeeded %s", body.Location.File, body.Location.Row, count))
	}
	if result.Err != nil {
		status = "failed"
		details = append(details, result.Err.Error())
	}
	for _, readErr := range result.ReadErrors {
		details = append(details, "it could not read "+readErr.Error())
	}
	session := builtin.SessionOf(evaluation)
	redactor := redact.Merge(append(session.Redactors(), session.Snapshot.Redactor(location.Path)))
	for i := range details {
		details[i] = redactor.Message(details[i], 0, 0)
	}
	subject := location.Path
	item := lookUpInputField(evaluation, rule, "item")
	if item != nil {
		subject += ", item " + message.Truncate(item.String())
	} else if location.Line > 1 {
		subject += fmt.Sprintf(":%d", location.Line)
	}
	heading := fmt.Sprintf("%s %s on %s", rule.ID, status, subject)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.traces = append(p.traces, ruleTrace{rule.ID, location, append([]string{heading}, message.Indent(details)...)})
}

// FormatTraces explains why each traced rule did or did not fire in the check that produced result.
func (p *Probe) FormatTraces(result *report.Report) (lines []string) {
	traces := slices.Clone(p.traces)
	for _, rule := range p.Traced {
		gate := path.Dir(rule.ID)
		for _, outcome := range result.Gates {
			if outcome.ID == gate && outcome.Status == report.Blocked {
				reason := fmt.Sprintf("%s did not run on %s: a gate that it needs did not pass; --gate %s runs it alone",
					rule.ID, outcome.Subject, gate)
				traces = append(traces, ruleTrace{rule.ID, document.Location{Path: outcome.Subject}, []string{reason}})
			}
		}
		if !slices.ContainsFunc(traces, func(other ruleTrace) bool { return other.rule == rule.ID }) {
			reason := fmt.Sprintf("%s did not run: the gate %s had nothing to check", rule.ID, gate)
			traces = append(traces, ruleTrace{rule: rule.ID, lines: []string{reason}})
		}
	}
	slices.SortFunc(traces, func(a, b ruleTrace) int {
		return cmp.Or(
			strings.Compare(a.rule, b.rule),
			strings.Compare(a.location.Path, b.location.Path),
			cmp.Compare(a.location.Line, b.location.Line),
			slices.Compare(a.lines, b.lines),
		)
	})
	for _, entry := range traces {
		lines = append(lines, entry.lines...)
		lines = append(lines, "")
	}
	return lines
}
