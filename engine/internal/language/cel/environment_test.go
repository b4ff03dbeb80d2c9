package cel

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestLibrariesInConditionsAndExpressions(t *testing.T) {
	var evaluator Evaluator
	bindings := ast.MustParseTerm(`{"rows": [{"n": 0}, {"n": 1}, {"n": 2}]}`).Value.(ast.Object)
	for _, source := range []string{
		"rows.map(r, r.n).sum() == 3 && [1, 2].sum() + 1 == 4 && [1, 0.5].sum() == 1.5 && [].sum() + 1.0 == 1.0",
		"math.sqrt(math.abs(-4.0)) == 2.0 && math.pow(2, 3.0) == 8.0 && math.log(math.exp(0)) == 0.0",
		"rows.all(i, r, i == 0 || r.n - rows[i - 1].n == 1)",
		"lists.range(size(rows) - 1).all(i, rows[i].n < rows[i + 1].n)",
		"cel.bind(last, rows.slice(1, 3), last[1].n == 2 && math.greatest(last.map(r, r.n)) == 2)",
		"rows[0].?absent.orValue(7) == 7 && rows[?9].hasValue() == false",
		"[3, 1, 3].distinct().sort() == [1, 3] && sets.contains([1, 2], [2]) && [[1], [2]].flatten().reverse()[0] == 2",
		"'a,b'.split(',').join('-').replace('-', '') == 'ab' && rows.sortBy(r, -r.n)[0].n == 2",
	} {
		if actual, err := evaluator.Evaluate(t.Context(), source, bindings); actual != ast.Boolean(true) {
			t.Errorf("expression %s: got %v, %v", source, actual, err)
		}
		condition, err := NewCondition(source, sequenceRecords(3), nil, 1000)
		if err != nil {
			t.Fatal(err)
		}
		if actual, err := condition.Evaluate(t.Context(), 0); !actual {
			t.Errorf("condition %s: got %v", source, err)
		}
	}
}

func TestLibraryErrors(t *testing.T) {
	var evaluator Evaluator
	for source, expectedParts := range map[string][]string{
		"[1, null].sum()":                   {"item 1 of sum() is of type null_type"},
		"[9223372036854775807, 1, 1].sum()": {"overflow"},
		"math.pow(2, 'x')":                  {"argument 2 of math.pow is of type string"},
		"dyn(1).sort()":                     {"no such overload"},
		"sqrt(x)":                           {"the variables are [x],", " math.sqrt,", " .sum,", " cel.bind,"},
	} {
		actual := fmt.Sprintln(evaluator.Evaluate(t.Context(), source, ast.MustParseTerm(`{"x": 1}`).Value.(ast.Object)))
		for _, expected := range expectedParts {
			if !strings.Contains(actual, expected) {
				t.Errorf("%s: got %s, expected %s", source, actual, expected)
			}
		}
	}
}

func TestLibraryCallsCountTowardCostLimit(t *testing.T) {
	var evaluator Evaluator
	for _, source := range []string{
		"lists.range(2000).all(i, size(lists.range(2000)) > 0)",
		"cel.bind(a, lists.range(2000), a.all(i, a.sum() > 0))",
		"cel.bind(a, lists.range(2000), a.all(i, j, a.all(k, l, true)))",
		"cel.bind(a, lists.range(2000), size(a.map(i, a).flatten()) > 0)",
		"size(lists.range(5000).distinct()) > 0",
		"sets.contains(lists.range(5000), lists.range(5000))",
		"cel.bind(s, lists.range(2000).map(i, 'x').join(), size(s.replace('x', s)) > 0)",
	} {
		if _, err := evaluator.Evaluate(t.Context(), source, ast.NewObject()); !errors.Is(err, ErrCostLimit) {
			t.Errorf("%s: got %v, expected the cost limit", source, err)
		}
	}
}

func TestUsesRowIgnoresShadowedVariables(t *testing.T) {
	for source, expected := range map[string]bool{
		"rows.all(i, row, row.n >= 0)":      false,
		"cel.bind(row, rows[0], row.n > 0)": false,
		"cel.bind(row, row.n, row > 0)":     true,
		"rows.all(i, r, r.n >= row.n)":      true,
	} {
		condition, err := NewCondition(source, sequenceRecords(1), nil, 0)
		if err != nil || condition.UsesRow != expected {
			t.Errorf("%s: got %+v, %v", source, condition, err)
		}
	}
}
