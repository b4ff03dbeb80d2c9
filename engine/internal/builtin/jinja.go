package builtin

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/jinja"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func jinjaFunctions() []Function {
	return []Function{
		{
			Name: "jinja.render",
			Description: "Renders a Jinja template, and returns `{text}` or `{error}`. An undefined variable is an error, and so is " +
				"loading another file or using randomness. Line endings are converted to LF, and a final newline is kept.",
			Parameters: types.Args(types.Named("template", types.S), types.Named("variables", AnyObject)),
			Result:     AnyObject,
			Call:       renderTemplate,
		},
	}
}

func renderTemplate(session *Session, args []*ast.Term) (*ast.Term, error) {
	decoded, err := ast.JSON(args[1].Value)
	if err != nil {
		return nil, fmt.Errorf("the variables are not data: %w", err)
	}
	variables, _ := decoded.(map[string]any)
	text, err := jinja.Render(session.Context, terms.String(args[0]), variables, session.Snapshot.Limits)
	if err != nil {
		return buildErrorObject(err), nil
	}
	return ast.ObjectTerm(terms.Field("text", text)), nil
}
