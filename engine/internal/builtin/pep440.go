package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/pep508"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func pep440Functions() []Function {
	return []Function{
		newParserFunction("pep440.version",
			"Returns the canonical form of a Python version, which is the same for equal versions such as `1.4` and `1.4.0`, "+
				"or null if `text` is not a version.",
			pep508.CanonicalizeVersion, ast.StringTerm),
		newParserFunction("pep440.specifiers",
			"Returns the sorted, canonical clauses of a version range such as `>=1.4, <2`, or null if `text` is not a range. "+
				"A bare version is not a range.",
			pep508.ParseSpecifiers, buildStringArray),
		{
			Name: "pep440.satisfies",
			Description: "Returns whether an installed version satisfies every clause in a result of `pep440.specifiers`. " +
				"A pre-release is treated like any other version.",
			Parameters: types.Args(types.Named("version", types.S), types.Named("clauses", AnyArray)), Result: types.B,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				clauses, err := terms.Strings(args[1])
				return ast.InternedTerm(pep508.Satisfies(terms.String(args[0]), clauses)), err
			},
		},
	}
}
