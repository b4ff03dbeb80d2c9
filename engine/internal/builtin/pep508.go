package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/pep508"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func pep508Functions() []Function {
	return []Function{
		newParserFunction("pep508.requirement",
			"Parses a Python requirement as `{name, extras, specifiers, url, marker}`, or returns null if it is invalid. "+
				"The name and extras are normalized, and `specifiers` is in the form of `pep440.specifiers`. "+
				"An absent `url` or `marker` is `\"\"`.",
			pep508.Parse, buildRequirementTerm),
		{
			Name: "pep508.applies",
			Description: "Returns whether `text` is a Python requirement whose marker is absent or true. " +
				"`environment` contains the marker variables, such as `python_version`; a missing variable is `\"\"`.",
			Parameters: types.Args(types.Named("text", types.S), types.Named("environment", AnyObject)), Result: types.B,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				var variables map[string]string
				if err := terms.Decode(args[1], &variables); err != nil {
					return nil, err
				}
				requirement, ok := pep508.Parse(terms.String(args[0]))
				return ast.InternedTerm(ok && requirement.Applies(variables)), nil
			},
		},
	}
}

func buildRequirementTerm(r pep508.Requirement) *ast.Term {
	return ast.ObjectTerm(terms.Field("name", r.Name), terms.TermField("extras", buildStringArray(r.Extras)),
		terms.TermField("specifiers", buildStringArray(r.Specifiers)), terms.Field("url", r.URL), terms.Field("marker", r.Marker))
}
