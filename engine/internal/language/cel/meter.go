package cel

import (
	"context"
	"errors"
	"slices"

	"cel.dev/cel-go/cel"
	celast "cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/decls"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

// ErrCostLimit is the error of an expression that exceeds its cost limit. Its text is part of findings' messages.
var ErrCostLimit = errors.New("it takes too many steps")

// meter counts loop iterations, the size of the results of +, and callCosts. Unlike CEL's own cost limit, it can spread
// one budget over the evaluations for all rows of a table, and it is about 1.5 times faster.
type meter struct {
	stepsLeft int
	done      <-chan struct{}
	// costs contains the steps for one evaluation of each counted node, by node id.
	costs     map[int64]int
	functions map[string]*decls.FunctionDecl
}

// meteredProgram is not safe for concurrent use.
type meteredProgram struct {
	*meter
	program cel.Program
	nodes   []celast.NavigableExpr
}

func compile(environment *cel.Env, source string) (*meteredProgram, error) {
	checked, issues := environment.Compile(source)
	compileErrs := issues.Errors()
	if len(compileErrs) > 0 {
		return nil, newCompileError(environment, compileErrs[0].Message)
	}
	nodes := celast.MatchDescendants(celast.NavigateAST(checked.NativeRep()), celast.AllMatcher())
	m := newMeter(nodes)
	m.functions = environment.Functions()
	program, err := environment.Program(checked, cel.EvalOptions(cel.OptOptimize), cel.CustomDecoratorV2(m.decorate))
	return &meteredProgram{m, program, nodes}, err
}

func (p *meteredProgram) evaluate(ctx context.Context, variables any) (ref.Val, error) {
	p.done = ctx.Done()
	result, _, err := p.program.Eval(variables)
	if p.stepsLeft < 0 {
		return nil, ErrCostLimit
	}
	return result, err
}

// sizedOperators are charged for the size of their result.
var sizedOperators = []string{operators.Add, operators.In}

func newMeter(nodes []celast.NavigableExpr) *meter {
	m := &meter{costs: map[int64]int{}}
	for _, node := range nodes {
		if node.Kind() == celast.ComprehensionKind {
			m.costs[node.AsComprehension().LoopCondition().ID()] = len(celast.MatchDescendants(node, celast.AllMatcher()))
		} else if node.Kind() == celast.CallKind && slices.Contains(sizedOperators, node.AsCall().FunctionName()) {
			m.costs[node.ID()] = 1
		}
	}
	return m
}

func (m *meter) decorate(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	if call, isCall := node.(interpreter.InterpretableCall); isCall && callCosts[call.Function()] != nil {
		return m.newMeteredCall(call)
	}
	_, isLookup := node.(interpreter.InterpretableAttribute) // as in (a + b)[0], which has the id of its operand
	cost := m.costs[node.ID()]
	if cost > 0 && !isLookup {
		return &meteredNode{node, m, cost}, nil
	}
	return node, nil
}

// consumeSteps aborts the evaluation if no steps remain or the context is done. Like CEL's own cost limit, it panics
// with a value that CEL recovers.
func (m *meter) consumeSteps(steps int) {
	select {
	case <-m.done:
		m.stepsLeft = -1
	default:
		m.stepsLeft -= steps
	}
	if m.stepsLeft < 0 {
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded})
	}
}

type meteredNode struct {
	interpreter.InterpretableV2
	meter *meter
	cost  int
}

func (m *meteredNode) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	return m.chargeForResult(m.InterpretableV2.Exec(frame))
}

func (m *meteredNode) Eval(activation interpreter.Activation) ref.Val {
	return m.chargeForResult(m.InterpretableV2.Eval(activation))
}

func (m *meteredNode) chargeForResult(result ref.Val) ref.Val {
	size := 0
	switch result := result.(type) {
	case types.String:
		size = len(result)
	case traits.MutableLister: // a loop's accumulator, whose iterations are already counted
	case traits.Sizer:
		size = int(result.Size().(types.Int))
	}
	m.meter.consumeSteps(m.cost + size)
	return result
}
