package rego

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"
)

// WithReuseHook returns a context under which Resume reuses rule results only if allowReuse returns true.
func WithReuseHook(ctx context.Context, allowReuse func() bool) context.Context {
	return context.WithValue(ctx, reuseHookKey{}, allowReuse)
}

// ComputeOnce is Compute with no retry. It also reports whether a comprehension index was used.
func (p *Program) ComputeOnce(query Query, input *ast.Term) (values []*ast.Term, usedIndex bool, err error) {
	indexes := &indexProvider{QueryCompiler: p.indexes.queryCompiler, filter: p.indexes}
	values, err = p.runQuery(context.Background(), query, input, nil, nil, indexes)
	return values, indexes.used, err
}

// Compiler returns OPA's compiler.
func (p *Program) Compiler() *ast.Compiler { return p.compiler }
