package builtin

import (
	"context"
	"errors"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func gateFunctions() []Function {
	parameters := types.Args(types.Named("gates", AnyArray), types.Named("fields", AnyObject))
	return []Function{{
		Name: "gate.findings",
		Description: "Evaluates gates or rules of one pack with `fields` added to their input, and returns their findings " +
			"in the format of a report. No finding is waived. Only a decision or an action can call it.",
		Parameters: parameters, Result: AnyArray,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return evaluateGates(session, args, GateQuery{})
		},
	}, {
		Name: "gate.outcomes",
		Description: "Like `gate.findings`, but a gate is blocked unless the gates that it needs pass, as in a check. " +
			"Returns an object that maps each gate's id to `{status, findings}`.",
		Parameters: parameters, Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return evaluateGates(session, args, GateQuery{HonorNeeds: true})
		},
	}, {
		Name: "gate.check",
		Description: "Checks the subjects at `paths` with one gate of any pack, as `evaluate --gate` does, with the " +
			"workspace's settings. Returns `{verdict, findings}`, or `{error}` if there is no verdict, " +
			"as for an unknown gate or no subject. Only a decision or an action can call it.",
		Parameters: types.Args(types.Named("gate", types.S), types.Named("paths", AnyArray)), Result: AnyObject,
		Call: checkGate,
	}}
}

func checkGate(session *Session, args []*ast.Term) (*ast.Term, error) {
	paths, err := terms.Strings(args[1])
	if err != nil {
		return nil, err
	}
	if session.Gates == nil {
		return nil, errNotInCommand
	}
	return session.Gates.CheckGate(session.Context, session.Environment, terms.String(args[0]), paths)
}

// evaluateGates completes query with the ids and fields in args, and evaluates it.
func evaluateGates(session *Session, args []*ast.Term, query GateQuery) (*ast.Term, error) {
	ids, err := terms.Strings(args[0])
	if err != nil {
		return nil, err
	}
	if session.Gates == nil {
		return nil, errNotInCommand
	}
	query.IDs, query.Fields = ids, args[1].Value.(ast.Object)
	environment := session.Environment
	environment.callerDocuments = session.documents
	return session.Gates.EvaluateGates(session.Context, environment, query)
}

// GateQuery selects gates or rules of one pack for a decision or an action to evaluate.
type GateQuery struct {
	IDs []string
	// Fields are added to their input.
	Fields ast.Object
	// HonorNeeds blocks a gate whose needed gates do not pass, and returns each gate's outcome instead of one list of
	// findings.
	HonorNeeds bool
}

// GateEvaluator evaluates gates on behalf of the gate builtins. The check runner implements it.
type GateEvaluator interface {
	// EvaluateGates returns the result of query for the snapshot of environment.
	EvaluateGates(ctx context.Context, environment Environment, query GateQuery) (*ast.Term, error)
	// CheckGate finds the gate's subjects at the workspace-relative paths, and returns the result of gate.check.
	CheckGate(ctx context.Context, environment Environment, gateID string, paths []string) (*ast.Term, error)
}

var errNotInCommand = errors.New("only a decision or an action can call it")
