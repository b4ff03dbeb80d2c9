package builtin

import (
	"fmt"

	"github.com/cockroachdb/apd/v3"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/numeral"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func decimalFunctions() []Function {
	numbers := types.NewArray(nil, types.N)
	return []Function{
		{
			Name:        "decimal.balance",
			Description: "Returns the exact sum of `added` minus the sum of `subtracted`. In plain Rego, `0.3 - 0.1` is not `0.2`.",
			Parameters:  types.Args(types.Named("added", numbers), types.Named("subtracted", numbers)),
			Result:      types.N,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				var total apd.Decimal
				if err := accumulateDecimals(&total, terms.Items(args[0]), apd.BaseContext.Add); err != nil {
					return nil, err
				}
				err := accumulateDecimals(&total, terms.Items(args[1]), apd.BaseContext.Sub)
				return buildDecimalTerm(&total), err
			},
		},
		{
			Name:        "decimal.product",
			Description: "Returns the exact product of `factors`.",
			Parameters:  types.Args(types.Named("factors", numbers)), Result: types.N,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				product := apd.New(1, 0)
				err := accumulateDecimals(product, terms.Items(args[0]), apd.BaseContext.Mul)
				return buildDecimalTerm(product), err
			},
		},
		{
			Name: "decimal.rounded_from",
			Description: "Returns, for each result of `text.numerals`, whether one of `values` rounds to it. A value does if, " +
				"at one of the numeral's powers, it is within half a unit of the last digit plus the tolerance `slack`. " +
				"An unsigned numeral also matches the magnitude of a negative value. The comparison is exact.",
			Parameters: types.Args(
				types.Named("numerals", AnyArray),
				types.Named("values", AnyArray),
				types.Named("slack", types.N),
			),
			Result: types.NewArray(nil, types.B),
			Call:   matchNumerals,
		},
	}
}

type decimalOperation func(result, x, y *apd.Decimal) (apd.Condition, error)

// buildDecimalTerm returns number without trailing zeros.
func buildDecimalTerm(number *apd.Decimal) *ast.Term {
	number.Reduce(number)
	return ast.NewTerm(ast.Number(number.Text('f')))
}

func accumulateDecimals(total *apd.Decimal, operands []*ast.Term, operation decimalOperation) error {
	for _, term := range operands {
		number, ok := term.Value.(ast.Number)
		if !ok {
			return fmt.Errorf("every item must be of type number, not %s", ast.ValueName(term.Value))
		}
		operand, _, err := apd.NewFromString(string(number))
		if err != nil {
			return err
		}
		if _, err := operation(total, total, operand); err != nil {
			return err
		}
	}
	return nil
}

func matchNumerals(session *Session, args []*ast.Term) (*ast.Term, error) {
	var numerals []numeral.Numeral
	if err := terms.DecodeSubset(args[0], &numerals); err != nil {
		return nil, fmt.Errorf("numerals must come from text.numerals: %w", err)
	}
	tolerance, _, err := apd.NewFromString(args[2].String())
	if err != nil {
		return nil, err
	}
	items := terms.Items(args[1])
	numbers := make([]string, len(items))
	for i, item := range items {
		number, ok := item.Value.(ast.Number)
		if !ok {
			return nil, fmt.Errorf("every value must be of type number, not %s", ast.ValueName(item.Value))
		}
		numbers[i] = string(number)
	}
	values, err := numeral.NewValues(numbers)
	if err != nil {
		return nil, err
	}
	matched := make([]bool, len(numerals))
	for i, n := range numerals {
		if matched[i], err = values.RoundTo(n, tolerance, session.Snapshot.Limits); err != nil {
			return nil, err
		}
	}
	return terms.ArrayOf(matched, ast.InternedTerm[bool]), nil
}
