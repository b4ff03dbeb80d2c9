package hook

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// evaluator evaluates the rules of a pack, with a candidate's directory as the workspace.
type evaluator struct {
	pack       *pack.Pack
	snapshot   *snapshot.Snapshot
	evaluation *rego.Evaluation
	// setupErr, if set, is the result of every rule.
	setupErr error
}

// newEvaluator compiles packages and opens the candidate's directory. The caller must close the result.
func (w *workspace) newEvaluator(ctx context.Context, c candidate, packages []string, input ...[2]*ast.Term) *evaluator {
	compiled, err := w.Catalog.Compile(packages...)
	if err != nil {
		return &evaluator{setupErr: err}
	}
	env, err := w.OpenWorkspace(c.dir)
	if err != nil {
		return &evaluator{setupErr: err}
	}
	env.Gates = w.Policies
	return &evaluator{pack: c.pack, snapshot: env.Snapshot, evaluation: compiled.Begin(ctx, env, env.BuildInput(input...))}
}

func (e *evaluator) close() {
	if e.setupErr == nil {
		e.evaluation.End()
		e.snapshot.Close()
	}
}

// evaluate returns the value of rule, or nil if it is undefined.
func (e *evaluator) evaluate(rule []string) (*ast.Term, error) {
	if e.setupErr != nil {
		return nil, e.setupErr
	}
	result := e.evaluation.Run(rego.NewQuery(e.pack.Ref(rule...)))
	switch {
	case e.snapshot.Err() != nil:
		return nil, e.snapshot.Err()
	case len(result.ReadErrors) > 0:
		return nil, result.ReadErrors[0]
	}
	return result.Values[0], result.Err
}

// isTrue reports whether rule evaluates to true without an error.
func (e *evaluator) isTrue(rule []string) bool {
	value, err := e.evaluate(rule)
	return err == nil && ast.InternedTerm(true).Equal(value)
}
