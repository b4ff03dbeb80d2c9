package check

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/report"
	"github.com/rulegate/evaluate/engine/request"
)

// CheckGate implements [builtin.GateEvaluator]. It runs a complete check of one gate on env's snapshot.
func (p Policies) CheckGate(ctx context.Context, env builtin.Environment, gateID string, paths []string) (*ast.Term, error) {
	env.Gates = nil // prevents unbounded recursion
	osPaths := make([]string, len(paths))
	for i, path := range paths {
		osPaths[i] = filepath.Join(env.Snapshot.Dir, path)
	}
	result, err := p.checkEnvironment(ctx, env, request.Check{Gates: []string{gateID}}, osPaths)
	if err != nil {
		return ast.ObjectTerm(terms.Field("error", err.Error())), cmp.Or(ctx.Err(), env.Snapshot.Err())
	}
	findings := terms.ArrayOf(result.Findings, func(f report.Finding) *ast.Term {
		return ast.ObjectTerm(
			terms.Field("path", f.Path), terms.Field("line", f.Line), terms.Field("column", f.Column),
			terms.Field("rule", f.Rule), terms.Field("level", string(f.Level)),
			terms.Field("message", f.Message), terms.Field("fix", f.Fix))
	})
	return ast.ObjectTerm(terms.Field("verdict", string(result.Verdict)), terms.TermField("findings", findings)), nil
}
