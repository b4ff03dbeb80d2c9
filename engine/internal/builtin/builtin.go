// Package builtin defines the functions that the engine adds to Rego, in one file for each namespace.
package builtin

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// Function is a builtin that receives a [*Session].
type Function = rego.Function[*Session]

// Functions returns the builtins that any pack can use, in the order of the reference.
func Functions() []Function {
	return slices.Concat(
		workspaceFunctions(),
		gitFunctions(),
		documentFunctions(),
		commonmarkFunctions(),
		schemaFunctions(),
		celFunctions(),
		textFunctions(),
		filepathFunctions(),
		decimalFunctions(),
		jsonFunctions(),
		graphFunctions(),
		groupingFunctions(),
		gateFunctions(),
		shellFunctions(),
		timeFunctions(),
		hostFunctions(),
		pythonFunctions(),
		pep440Functions(),
		pep508Functions(),
		archiveFunctions(),
		tableFunctions(),
		tableCheckFunctions(),
		tableEvidenceFunctions(),
		fileReaderFunctions(),
		jinjaFunctions(),
		dialectFunctions(),
	)
}

// Common parameter and result types.
var (
	AnyObject = types.NewObject(nil, types.NewDynamicProperty(types.S, types.A))
	AnyArray  = types.NewArray(nil, types.A)
)

// newStringFunction returns a builtin that converts one string to another.
func newStringFunction(name, parameter, description string, convert func(string) string) Function {
	return Function{
		Name: name, Description: description, Parameters: types.Args(types.Named(parameter, types.S)), Result: types.S,
		Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
			return ast.StringTerm(convert(terms.String(args[0]))), nil
		},
	}
}

// newParserFunction returns a builtin that parses a string. Its result is null if the string is invalid.
func newParserFunction[T any](name, description string, parse func(string) (T, bool), toTerm func(T) *ast.Term) Function {
	return Function{
		Name: name, Description: description, Parameters: types.Args(types.Named("text", types.S)), Result: types.A,
		Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
			if value, ok := parse(terms.String(args[0])); ok {
				return toTerm(value), nil
			}
			return ast.InternedNullTerm, nil
		},
	}
}

func buildStringArray(texts []string) *ast.Term { return terms.ArrayOf(texts, ast.StringTerm) }

// buildErrorObject returns {error}, for an error in data that the policy passed on, such as a template.
func buildErrorObject(err error) *ast.Term { return ast.ObjectTerm(terms.Field("error", err.Error())) }
