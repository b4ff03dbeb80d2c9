package rego

import (
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Environment connects evaluations to the state that their builtins need.
type Environment interface {
	// NewSession returns the builtins' state for one evaluation, which ends when ctx does.
	NewSession(ctx context.Context) Session
	// Limits returns the limits of an evaluation.
	Limits() *limits.Limits
}

// Session is the state of the builtins during one evaluation.
type Session interface {
	// SetCaller records the policy file that makes the next builtin call.
	SetCaller(file string)
	// TakeReadErrors returns and clears the errors of the files that builtins could not read.
	TakeReadErrors() []*document.ReadError
	// Inherit keeps the builtin results of previous, a session of the same environment, valid in this session.
	Inherit(previous Session)
}

// Function is a builtin whose state is a session of type S. An error from Call means that the policy is wrong.
// An error in the workspace's files is returned in the result, as data.
type Function[S Session] struct {
	Name        string
	Description string
	// Parameters are created with [types.Named].
	Parameters []types.Type
	Result     types.Type
	Call       func(session S, args []*ast.Term) (*ast.Term, error)
}

// evaluationKey is the context key of the current *Evaluation.
type evaluationKey struct{}

// bind converts f to an OPA builtin.
func (f Function[S]) bind() *topdown.Builtin {
	decl := &ast.Builtin{Name: f.Name, Description: f.Description, Decl: types.NewFunction(f.Parameters, f.Result)}
	call := func(opaContext topdown.BuiltinContext, args []*ast.Term, yield func(*ast.Term) error) error {
		evaluation := opaContext.Context.Value(evaluationKey{}).(*Evaluation)
		if opaContext.Location != nil {
			evaluation.session.SetCaller(opaContext.Location.File)
		}
		result, err := f.callChecked(evaluation.session.(S), args)
		if err != nil {
			return &topdown.Error{Code: topdown.BuiltinErr, Message: f.Name + ": " + err.Error(), Location: opaContext.Location}
		}
		if evaluation.OnCall != nil {
			evaluation.OnCall(decl, args[:len(f.Parameters)], result)
		}
		return yield(result)
	}
	return &topdown.Builtin{Decl: decl, Func: call}
}

// callChecked checks the argument types before the call, since the compiler cannot know the type of a document's value.
func (f Function[S]) callChecked(session S, args []*ast.Term) (*ast.Term, error) {
	for i, parameter := range f.Parameters {
		named := parameter.(*types.NamedType)
		expected, actual := formatType(named.Type), ast.ValueName(args[i].Value)
		if expected != "" && expected != actual {
			return nil, fmt.Errorf("%s must be of type %s, not %s", named.Name, expected, actual)
		}
	}
	return f.Call(session, args)
}

// formatType returns the [ast.ValueName] of the values of a type, or "" if the type is not checked.
func formatType(declared types.Type) string {
	switch declared.(type) {
	case types.String:
		return "string"
	case types.Number:
		return "number"
	case *types.Array:
		return "array"
	case *types.Object:
		return "object"
	default:
		return ""
	}
}
