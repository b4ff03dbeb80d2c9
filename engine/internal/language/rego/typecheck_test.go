package rego_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

func TestFunctionMayReadOptionalKeyOfObjectLiteral(t *testing.T) {
	var source strings.Builder
	source.WriteString("package p\ncount_tags(item) := count([tag | some tag in item.tags])\n")
	for i := range 2 * ast.CompileErrorLimitDefault {
		fmt.Fprintf(&source, "result contains count_tags({\"id\": %d})\n", i)
	}
	for _, mode := range []rego.CompileMode{rego.Trusted, rego.Checked, rego.Strict} {
		compiled, err := compilePolicy(source.String(), mode)
		if err != nil {
			t.Fatalf("mode %d: %v", mode, err)
		}
		if values, err := compiled.Compute(resultQuery, nil); err != nil || values[0].String() != "{0}" {
			t.Errorf("mode %d: result = %v, %v; expected {0}", mode, values, err)
		}
	}
}

func TestOtherTypeErrorsAreReported(t *testing.T) {
	for source, expected := range map[string]string{
		`result := upper(1)`:                             "upper: invalid argument(s)",
		"f(x) := upper(x)\nresult := f(1)":               "data.p.f: invalid argument(s)",
		"item := {\"id\": 1}\nresult := item.tags":       "undefined ref",
		strings.Repeat("result contains upper(1)\n", 20): "error limit reached",
	} {
		if _, err := compilePolicy("package p\n"+source, rego.Checked); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: error = %v; expected %q", source, err, expected)
		}
	}
}
