package rego

import (
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// Query evaluates several references in one pass. Once built, it is safe for concurrent use.
type Query struct {
	body    ast.Body
	results []resultVariable
}

// resultVariable receives a reference's value: directly if that is always defined, and otherwise as a list of zero or
// one items.
type resultVariable struct {
	name            ast.Var
	isAlwaysDefined bool
}

// NewQuery returns the query for references that may be undefined.
func NewQuery(refs ...ast.Ref) (query Query) {
	for _, ref := range refs {
		query.Add(ref, false)
	}
	return query
}

// Add appends a reference. A rule written with "contains" is always defined, which makes it cheaper to query.
func (q *Query) Add(ref ast.Ref, isAlwaysDefined bool) {
	name, term := ast.Var("result"+strconv.Itoa(len(q.results))), ast.NewTerm(ref)
	if !isAlwaysDefined {
		value := ast.VarTerm("value")
		term = ast.ArrayComprehensionTerm(value, ast.NewBody(ast.Equality.Expr(term, value)))
	}
	q.body.Append(ast.Equality.Expr(term, ast.NewTerm(name)))
	q.results = append(q.results, resultVariable{name, isAlwaysDefined})
}

func (q *Query) extractValues(bindings topdown.QueryResult, values []*ast.Term) {
	for i, variable := range q.results {
		values[i] = bindings[variable.name]
		if !variable.isAlwaysDefined {
			values[i] = values[i].Get(ast.InternedTerm(0))
		}
	}
}
