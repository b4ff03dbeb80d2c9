package jinja

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/tokens"
)

var (
	errDivisionByZero  = errors.New("division by zero")
	errIntegerOverflow = errors.New("an integer needs more than 64 bits")
)

// applyOperator evaluates a binary operator within the size limits, and follows Python where gonja silently returns
// a different result. args are the right operand, the operator's token type and its text: see rewriteOperator.
func (g *guard) applyOperator(evaluator *exec.Evaluator, left *exec.Value, args *exec.VarArgs) *exec.Value {
	if left.IsError() {
		return left
	}
	right := args.Args[0]
	operator := &tokens.Token{Type: tokens.Type(args.Args[1].Integer()), Val: args.Args[2].String()}
	if operator.Type == tokens.Multiply && left.IsInteger() {
		left, right = right, left
	}
	leftSize, rightSize := g.estimateSize(left, 0), g.estimateSize(right, 0)
	g.chargeBytes(leftSize)
	g.chargeBytes(rightSize)

	if operator.Type == tokens.Multiply && right.IsInteger() && (left.IsString() || left.IsList()) {
		count := max(right.Integer(), 0)
		g.chargeBytes(leftSize * float64(count))
		return repeatSequence(left, count)
	}
	if err := checkOperands(operator, left, right); err != nil {
		return exec.AsValue(err)
	}
	if operator.Type == tokens.Power && left.IsInteger() && right.IsInteger() && right.Integer() >= 0 {
		return exec.AsValue(computePower(left.Integer(), right.Integer())) // gonja returns a float.
	}
	return applyBuiltinOperator(*evaluator, operator, left, right)
}

// checkOperands rejects operands of the wrong type, a division by zero and an integer overflow.
func checkOperands(operator *tokens.Token, left, right *exec.Value) error {
	typeErr := func() error { return fmt.Errorf("%s cannot be used on these values", operator.Val) }
	acceptsNone := slices.Contains([]tokens.Type{tokens.Equals, tokens.Ne, tokens.Tilde, tokens.In}, operator.Type)
	if !acceptsNone && (left.IsNil() || right.IsNil()) {
		return typeErr()
	}
	isDivision := slices.Contains([]tokens.Type{tokens.Division, tokens.FloorDivision, tokens.Modulo}, operator.Type)
	if !isDivision && !slices.Contains([]tokens.Type{tokens.Subtraction, tokens.Multiply, tokens.Power}, operator.Type) {
		return nil
	}
	if !left.IsNumber() || !right.IsNumber() {
		return typeErr()
	}
	x, y := left.Float(), right.Float()
	switch {
	case isDivision && y == 0:
		return errDivisionByZero
	case !left.IsInteger() || !right.IsInteger():
		return nil
	case operator.Type == tokens.Multiply && math.Abs(x*y) >= 1<<63,
		operator.Type == tokens.Power && math.Abs(math.Pow(x, y)) >= 1<<63:
		return errIntegerOverflow
	default:
		return nil
	}
}

// applyBuiltinOperator applies gonja's implementation of operator to operands that are already evaluated.
func applyBuiltinOperator(evaluator exec.Evaluator, operator *tokens.Token, left, right *exec.Value) *exec.Value {
	evaluator.Environment = &exec.Environment{Context: exec.NewContext(map[string]any{"left": left, "right": right})}
	return evaluator.Eval(&nodes.BinaryExpression{
		Left:     &nodes.Name{Name: &tokens.Token{Val: "left"}},
		Right:    &nodes.Name{Name: &tokens.Token{Val: "right"}},
		Operator: &nodes.BinOperator{Token: operator},
	})
}

func repeatSequence(sequence *exec.Value, count int) *exec.Value {
	if sequence.IsString() {
		return exec.AsValue(string(slices.Repeat([]byte(sequence.String()), count)))
	}
	items := make(exec.ValuesList, sequence.Len())
	for i := range items {
		items[i] = exec.ToValue(sequence.Index(i))
	}
	return exec.AsValue(slices.Repeat(items, count))
}

// computePower returns base to the power of a non-negative exponent, by repeated squaring.
func computePower(base, exponent int) int {
	power := 1
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			power *= base
		}
		base *= base
	}
	return power
}
