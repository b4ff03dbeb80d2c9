package check

import (
	"context"
	"errors"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// collectFacts merges the facts of all subjects, in scope or not, into input.facts: one set for each key.
// An unreadable file adds no facts, and is reported when its own subject is checked.
func (p *packChecker) collectFacts(ctx context.Context, subjects []discover.Subject) {
	ref := p.pack.Ref(pack.FactsRule...)
	query := rego.NewQuery(ref)
	buildInput := func(subject *ast.Term) *ast.Term { return p.env.BuildInput(terms.TermField("subject", subject)) }
	// A gate's input has more fields, so it can reuse this pass's rule results only if they read none of those.
	if !p.pack.Rooted && p.program.ReadsOnly(ref, buildInput(ast.InternedNullTerm).Value.(ast.Object).Keys()) {
		p.factEvaluations = &sync.Map{}
	}
	results := parallel.Map(subjects, func(subject discover.Subject) rego.Result {
		evaluation := p.program.Begin(ctx, p.env, buildInput(subject.Term))
		defer evaluation.End()
		if p.factEvaluations != nil {
			p.factEvaluations.Store(subject.Term, evaluation)
		}
		return evaluation.Run(query)
	})
	merged := ast.NewValueMap()
	for i, result := range results {
		if result.Err == nil {
			result.Err = mergeFacts(merged, result.Values[0])
		}
		if result.Err != nil && len(p.factFailures) == 0 {
			location := document.Location{Path: subjects[i].Path, Position: document.Start}
			p.factFailures = []ruleFailure{{ref.String(), location, result.Err}}
		}
	}
	facts := ast.NewObject()
	merged.Iter(func(key, values ast.Value) bool {
		facts.Insert(ast.NewTerm(key), ast.NewTerm(values))
		return false
	})
	p.inputFields.Insert(ast.InternedTerm("facts"), ast.NewTerm(facts))
}

var errInvalidFacts = errors.New("it must be written as shared[key] contains value")

func mergeFacts(merged *ast.ValueMap, facts *ast.Term) error {
	if facts == nil || !ast.TermValueIs[ast.Object](facts) {
		return errInvalidFacts
	}
	return facts.Value.(ast.Object).Iter(func(key, value *ast.Term) error {
		values, ok := value.Value.(ast.Set)
		if !ok {
			return errInvalidFacts
		}
		if merged.Get(key.Value) == nil {
			merged.Put(key.Value, ast.NewSet())
		}
		values.Foreach(merged.Get(key.Value).(ast.Set).Add)
		return nil
	})
}
