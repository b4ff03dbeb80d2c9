package rego

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// reuseHookKey is the context key of a func() bool with which tests count and disable the reuse in Resume.
type reuseHookKey struct{}

// Resume is like [Program.Begin], but reuses the rule results of e, which must be valid for input too:
// see [Program.ReadsOnly]. The new evaluation has its own time limit, and e must not be used again.
func (e *Evaluation) Resume(ctx context.Context, input *ast.Term) *Evaluation {
	next := e.program.Begin(ctx, e.environment, input)
	if allowReuse, ok := ctx.Value(reuseHookKey{}).(func() bool); ok && !allowReuse() {
		return next
	}
	next.cache = e.cache
	next.session.Inherit(e.session)
	return next
}

// ReadsOnly reports whether rule, and every rule that it refers to, reads no field of input other than fields.
func (p *Program) ReadsOnly(rule ast.Ref, fields []*ast.Term) bool {
	readsOtherField := func(ref ast.Ref) bool {
		return ref[0].Equal(ast.InputRootDocument) && (len(ref) == 1 || !slices.ContainsFunc(fields, ref[1].Equal))
	}
	return !hasReachableRef(p.compiler, rule, map[*ast.Rule]bool{}, readsOtherField)
}
