package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/report"
)

// evaluateSubject evaluates gates for one subject. With honorNeeds, a gate is blocked unless those that it needs pass.
func (p *packChecker) evaluateSubject(
	ctx context.Context, subject discover.Subject, gates []*pack.Gate, honorNeeds bool,
) ([]outcome, error) {
	location := document.Location{Path: subject.Path, Position: document.Start}
	itemObservations, err := p.evaluateItemGates(ctx, subject, gates, location)
	if err != nil {
		return nil, err
	}
	evaluation := p.beginEvaluation(ctx, subject, ast.InternedNullTerm)
	defer evaluation.End()
	var outcomes []outcome
	for _, gate := range gates {
		var needs []report.Status
		for _, earlier := range outcomes {
			if honorNeeds && slices.Contains(gate.Needs, earlier.gate.Name) {
				needs = append(needs, earlier.status)
			}
		}
		status, err := p.Catalog.Verdict.ComputeStatus(needs, nil, false)
		if err != nil {
			return nil, err
		}
		if status == report.Blocked {
			outcomes = append(outcomes, outcome{gate: gate, subject: subject.Path, status: status})
			continue
		}
		observed := itemObservations[gate]
		observed.failures = slices.Concat(p.factFailures, observed.failures)
		observed.baseDir = p.baseDir
		if gate.Each == "" {
			observed.evaluateGate(evaluation, gate, location, pack.DecodeFinding)
		}
		result, err := p.buildOutcome(gate, subject.Path, observed)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, result)
	}
	return outcomes, nil
}

// evaluateItemGates evaluates the gates that iterate over a list of the subject. Each item has one evaluation
// for all of its gates, so that they share cached rule results, and so has its own timeout.
func (p *packChecker) evaluateItemGates(
	ctx context.Context, subject discover.Subject, gates []*pack.Gate, location document.Location,
) (map[*pack.Gate]observations, error) {
	gatesByList := map[string][]*pack.Gate{}
	for _, gate := range gates {
		if gate.Each != "" {
			gatesByList[gate.Each] = append(gatesByList[gate.Each], gate)
		}
	}
	merged := map[*pack.Gate]observations{}
	for listName, listGates := range gatesByList {
		items := subject.Term.Get(ast.StringTerm(listName))
		providedItem := p.inputFields.Get(ast.InternedTerm("item"))
		if providedItem != nil {
			items = ast.ArrayTerm(providedItem)
		}
		if items == nil || !ast.TermValueIs[*ast.Array](items) {
			return nil, fmt.Errorf("a gate of %s goes through %q, but the subject %s has no such list",
				p.pack.Name, listName, subject.Path)
		}
		observationsByItem := parallel.Map(terms.Items(items), func(item *ast.Term) []observations {
			evaluation := p.beginEvaluation(ctx, subject, item)
			defer evaluation.End()
			observed := make([]observations, len(listGates))
			for i, gate := range listGates {
				observed[i].evaluateGate(evaluation, gate, location, pack.DecodeFinding)
			}
			return observed
		})
		for i, gate := range listGates {
			var total observations
			for _, observed := range observationsByItem {
				total.merge(observed[i])
			}
			merged[gate] = total
		}
	}
	return merged, nil
}

func (p *packChecker) beginEvaluation(ctx context.Context, subject discover.Subject, item *ast.Term) *rego.Evaluation {
	input := p.subjectEnv.BuildInput(terms.TermField("subject", subject.Term), terms.TermField("item", item))
	p.inputFields.Foreach(input.Value.(ast.Object).Insert)
	if p.factEvaluations != nil {
		if evaluation, ok := p.factEvaluations.LoadAndDelete(subject.Term); ok {
			return evaluation.(*rego.Evaluation).Resume(ctx, input)
		}
	}
	return p.program.Begin(ctx, p.subjectEnv, input)
}
