package cel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/language/cel"
)

func TestCostLimitResetsForEachEvaluation(t *testing.T) {
	bindings := ast.MustParseTerm(`{"items": [` + strings.Repeat("1,", 50_000) + `1]}`).Value.(ast.Object)
	var evaluator cel.Evaluator
	for range 5 {
		if actual, err := evaluator.Evaluate(t.Context(), "items.all(i, i > 0)", bindings); actual != ast.Boolean(true) {
			t.Fatalf("got %v, %v", actual, err)
		}
	}
}

func TestEvaluate(t *testing.T) {
	bindings := ast.MustParseTerm(`{"row": {"n": 9007199254740993, "x": 0.5, "tags": ["a"], "none": null}}`).Value.(ast.Object)
	const tenIterations = "[0,1,2,3,4,5,6,7,8,9].all(i, "
	var evaluator cel.Evaluator
	for source, expected := range map[string]string{
		"row.n - 1": "9007199254740992 <nil>",
		`row.x < 1 && "a" in row.tags && row.none == null`: "true <nil>",
		"row.absent":     "no such key: absent",
		"false && other": "undeclared reference to 'other'",
		"row.x / 0.0":    "the result is a double, not",
		"row.tags":       "the result is a list, not",
		strings.Repeat(tenIterations, 9) + "true" + strings.Repeat(")", 9): "too many steps",
	} {
		actual := fmt.Sprintln(evaluator.Evaluate(t.Context(), source, bindings))
		if !strings.Contains(actual, expected) {
			t.Errorf("%s: got %s, expected %s", source, actual, expected)
		}
	}
}
