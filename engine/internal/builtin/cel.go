package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func celFunctions() []Function {
	return []Function{
		{
			Name:        "cel.evaluate",
			Description: "Evaluates a CEL expression in which each key of `bindings` is a variable. Returns `{value}` or `{error}`.",
			Parameters:  types.Args(types.Named("expression", types.S), types.Named("bindings", AnyObject)),
			Result:      AnyObject,
			Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
				value, err := session.Expressions.Evaluate(session.Context, terms.String(args[0]), args[1].Value.(ast.Object))
				if err != nil {
					return buildErrorObject(err), nil
				}
				return ast.ObjectTerm(terms.TermField("value", ast.NewTerm(value))), nil
			},
		},
	}
}
