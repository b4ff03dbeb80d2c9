package builtin

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestGroupByKey(t *testing.T) {
	actual, err := groupByKey(nil, []*ast.Term{ast.MustParseTerm(`[["a", 1], [["b"], 2], ["a", 3], ["a", 1]]`)})
	expected := ast.MustParseTerm(`{"a": {1, 3}, ["b"]: {2}}`)
	if err != nil || !ast.NewSet(expected).Contains(actual) { // the set lookup also checks the hash
		t.Errorf("got %v, %v", actual, err)
	}
	if actual, err := groupByKey(nil, []*ast.Term{ast.MustParseTerm(`[["a"]]`)}); err == nil {
		t.Errorf("expected an error for an incomplete pair, got %v", actual)
	}
}
