package jinja

import (
	"errors"
	"fmt"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
)

// strictExpression evaluates to an error where gonja would return an undefined value. gonja lets such a value into
// lists, dicts and arguments, where it renders as "Undefined" or as nothing, and its errors often omit the name.
type strictExpression struct{ nodes.Expression }

func (s strictExpression) Evaluate(evaluator *exec.Evaluator) *exec.Value {
	value := evaluator.Eval(s.Expression)
	if value.IsStrictUndefined() {
		return exec.AsValue(errors.New(describeUndefined(s.Expression)))
	}
	return value
}

func describeUndefined(expression nodes.Expression) string {
	switch node := expression.(type) {
	case *nodes.Name:
		return fmt.Sprintf(`Unable to evaluate name "%s"`, node)
	case *nodes.GetItem:
		return fmt.Sprintf("unable to evaluate %s: item '%s' not found", node, node.Arg)
	case *nodes.GetAttribute:
		if node.Attribute == "" {
			return fmt.Sprintf("Unable to evaluate %s: item %d not found", node, node.Index)
		}
		return fmt.Sprintf("Unable to evaluate %s: attribute '%s' not found", node, node.Attribute)
	default:
		return undefinedResultMessage
	}
}

const undefinedResultMessage = "the result of a filter or call is undefined"

// strictVariableCall is a method call on a variable. gonja stores a mutated receiver only if the call's Parent is
// a plain *nodes.Name, so the variable is checked here instead.
type strictVariableCall struct {
	strictExpression
	variable strictExpression
}

func newStrictCall(call *nodes.Call) nodes.Expression {
	receiver, _ := call.Parent.(strictExpression)
	name, isVariable := receiver.Expression.(*nodes.Name)
	if !isVariable {
		return strictExpression{call}
	}
	plainCall := *call
	plainCall.Parent = name
	return strictVariableCall{strictExpression{&plainCall}, receiver}
}

func (c strictVariableCall) Evaluate(evaluator *exec.Evaluator) *exec.Value {
	if receiver := c.variable.Evaluate(evaluator); receiver.IsError() {
		return receiver
	}
	return c.strictExpression.Evaluate(evaluator)
}

// lenientTest passes an operand that is an error to its test, so that `name is defined` works with strictExpression.
type lenientTest struct{ *nodes.TestExpression }

func (t lenientTest) Evaluate(evaluator *exec.Evaluator) *exec.Value {
	return evaluator.ExecuteTest(t.Test, evaluator.Eval(t.Expression))
}

func isUndefined(value *exec.Value) bool { return value.IsError() || value.IsUndefined() }

func testDefined(_ *exec.Context, value *exec.Value, _ *exec.VarArgs) (bool, error) {
	return !isUndefined(value), nil
}

func testUndefined(_ *exec.Context, value *exec.Value, _ *exec.VarArgs) (bool, error) {
	return isUndefined(value), nil
}

// wrapDefaultFilter makes gonja's default filter treat an input that is an error as undefined.
func wrapDefaultFilter(filter exec.FilterFunction) exec.FilterFunction {
	return func(evaluator *exec.Evaluator, input *exec.Value, args *exec.VarArgs) *exec.Value {
		if input.IsError() {
			input = exec.UndefinedValue(true, "")
		}
		return filter(evaluator, input, args)
	}
}
