package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
)

func schemaFunctions() []Function {
	return []Function{
		{
			Name: "schema.check",
			Description: "Validates the part of `value` at `pointer` against a CUE definition, named as `pack.#Name`. " +
				"Returns every violation as `{kind, pointer, message, fix}`, where `kind` is `unknown`, `missing`, `type` or " +
				"`value`. An absent part has no violations.",
			Parameters: types.Args(
				types.Named("definition", types.S),
				types.Named("value", types.A),
				types.Named("pointer", AnyArray),
			),
			Result: AnyArray,
			Call:   checkSchema,
		},
	}
}

// validationKey is the cache key of a validation. It compares value by identity.
type validationKey struct {
	definition string
	value      ast.Object
}

func checkSchema(session *Session, args []*ast.Term) (*ast.Term, error) {
	definition, part, pointer := terms.String(args[0]), args[1], terms.Items(args[2])
	for _, step := range pointer {
		part = part.Get(step)
		if part == nil {
			return ast.InternedEmptyArray, nil
		}
	}
	validate := func() ([]cue.Violation, error) {
		return session.Schemas.Validate(definition, part.Value, pointer)
	}
	var violations []cue.Violation
	var err error
	if object, ok := part.Value.(ast.Object); ok && len(pointer) == 0 {
		violations, err = session.validations.Get(validationKey{definition, object}, validate)
	} else {
		violations, err = validate()
	}
	return terms.ArrayOf(violations, func(violation cue.Violation) *ast.Term {
		return ast.ObjectTerm(
			terms.Field("kind", string(violation.Kind)), terms.TermField("pointer", ast.ArrayTerm(violation.Pointer...)),
			terms.Field("message", session.redactViolation(violation, args[1])), terms.Field("fix", violation.Fix),
		)
	}), err
}
