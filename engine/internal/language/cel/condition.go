package cel

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	celast "cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
)

var conditionEnvironment = sync.OnceValues(func() (*cel.Env, error) {
	record := cel.MapType(cel.StringType, cel.DynType)
	return newEnvironment(cel.Variable("row", record),
		cel.Variable("rows", cel.ListType(record)), cel.Variable("tables", cel.MapType(cel.StringType, cel.ListType(record))))
})

// Condition is an expression over `row`, `rows` and `tables`. It is not safe for concurrent use.
type Condition struct {
	// UsesRow reports whether the expression reads row, and so is evaluated for each row.
	UsesRow bool

	program   *meteredProgram
	variables variables
}

// CheckCondition returns the compile error of source, or nil.
func CheckCondition(source string) error {
	_, err := NewCondition(source, nil, nil, 0)
	return err
}

// NewCondition compiles a condition. maxSteps limits the cost of all its evaluations together.
func NewCondition(source string, rows Records, tables map[string]Records, maxSteps int) (*Condition, error) {
	environment, err := conditionEnvironment()
	if err != nil {
		return nil, err
	}
	program, err := compile(environment, source)
	if err != nil {
		return nil, err
	}
	program.stepsLeft = maxSteps
	return &Condition{
		UsesRow:   slices.ContainsFunc(program.nodes, isRowVariable),
		program:   program,
		variables: newVariables(rows, tables),
	}, nil
}

// isRowVariable reports whether node is the variable row, and not a local variable as in rows.all(row, …).
func isRowVariable(node celast.NavigableExpr) bool {
	if node.AsIdent() != "row" {
		return false
	}
	for parent, ok := node.Parent(); ok; parent, ok = node.Parent() {
		if parent.Kind() == celast.ComprehensionKind {
			loop := parent.AsComprehension()
			isDeclared := slices.Contains([]string{loop.IterVar(), loop.IterVar2(), loop.AccuVar()}, "row")
			if isDeclared && loop.IterRange().ID() != node.ID() && loop.AccuInit().ID() != node.ID() {
				return false
			}
		}
		node = parent
	}
	return true
}

// Evaluate evaluates the condition with the record at index as `row`.
func (c *Condition) Evaluate(ctx context.Context, index int) (bool, error) {
	c.variables.row.index = index
	result, err := c.program.evaluate(ctx, &c.variables)
	value, isBool := result.(types.Bool)
	switch {
	case err != nil:
		return false, err
	case !isBool:
		return false, fmt.Errorf("the result is of type %s, not true or false", result.Type().TypeName())
	default:
		return bool(value), nil
	}
}
