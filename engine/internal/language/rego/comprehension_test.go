package rego_test

import (
	"fmt"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
)

const groupingPolicy = `package p
result := {key: group | label := "x"; some key in ["a", "b"]; group := %s}`

var (
	resultQuery   = rego.NewQuery(ast.MustParseRef("data.p.result"))
	groupingInput = ast.MustParseTerm(`[{"key": "a", "id": "1"}, {"key": "b", "id": "2"}, {"key": "c", "id": "?"}]`)
	compileModes  = []rego.CompileMode{rego.Trusted, rego.Checked}
)

// misindexedComprehensions maps the comprehensions that OPA indexes incorrectly to their correct results.
var misindexedComprehensions = map[string]string{
	`[item.id | startswith(key, "b"); some item in input; item.key == key]`: `{"a": [], "b": ["2"]}`,
	`[item.id | key != "a"; some item in input; item.key == key]`:           `{"a": [], "b": ["2"]}`,
	`[n | some n in [1, 2]; not [key, n] == ["a", 1]; input[_].key == key]`: `{"a": [2], "b": [1, 2]}`,
}

func compilePolicy(source string, mode rego.CompileMode) (*rego.Program, error) {
	language := rego.NewLanguage[rego.Session](nil)
	language.EnablePrint = true
	module := enginetest.Must(language.Parse("p.rego", []byte(source)))
	return language.Compile([]*ast.Module{module}, ast.NewObject(), mode)
}

// If this test fails after an upgrade, OPA has fixed its index, and isUsable no longer needs to check for that case.
func TestOPAIndexesComprehensionsWithUnboundVariables(t *testing.T) {
	for comprehension, correct := range misindexedComprehensions {
		compiled := enginetest.Must(compilePolicy(fmt.Sprintf(groupingPolicy, comprehension), rego.Checked))
		store := inmem.New()
		results, err := topdown.NewQuery(ast.MustParseBody("data.p.result = result")).
			WithCompiler(compiled.Compiler()).WithStore(store).WithTransaction(storage.NewTransactionOrDie(t.Context(), store)).
			WithInput(groupingInput).WithStrictBuiltinErrors(true).Run(t.Context())
		if err == nil && len(results) == 1 && results[0]["result"].Equal(ast.MustParseTerm(correct)) {
			t.Errorf("OPA evaluates %s correctly", comprehension)
		}
	}
}

func TestMisindexedComprehensionsAreEvaluatedWithoutIndex(t *testing.T) {
	for comprehension, expected := range misindexedComprehensions {
		assertGrouping(t, comprehension, expected, false)
	}
}

func TestComprehensionWithSideEffectIsEvaluatedWithoutIndex(t *testing.T) {
	assertGrouping(t, `[item.id | some item in input; item.key == key; item.id == "0"; print(item)]`, `{"a": [], "b": []}`, false)
}

func TestOuterVariableInHeadIsBound(t *testing.T) {
	assertGrouping(t, `[label | some item in input; item.key == key]`, `{"a": ["x"], "b": ["x"]}`, true)
}

func TestGroupByUsesIndex(t *testing.T) {
	for comprehension, expected := range map[string]string{
		`[item.id | some item in input; item.key == key]`:                `{"a": ["1"], "b": ["2"]}`,
		`{lower(item.id) | some item in input; item.key == key}`:         `{"a": {"1"}, "b": {"2"}}`,
		`{item.id: key | some i; input[i].key == key; item := input[i]}`: `{"a": {"1": "a"}, "b": {"2": "b"}}`,
	} {
		assertGrouping(t, comprehension, expected, true)
	}
}

func assertGrouping(t *testing.T, comprehension, expected string, expectIndex bool) {
	t.Helper()
	for _, mode := range compileModes {
		compiled := enginetest.Must(compilePolicy(fmt.Sprintf(groupingPolicy, comprehension), mode))
		values, usedIndex, err := compiled.ComputeOnce(resultQuery, groupingInput)
		if err != nil || usedIndex != expectIndex || !values[0].Equal(ast.MustParseTerm(expected)) {
			t.Errorf("%s in mode %d = %v, %v, index used: %t; expected %s", comprehension, mode, values, err, usedIndex, expected)
		}
	}
}

func TestFailureForUnusedKeyIsNotAnError(t *testing.T) {
	source := fmt.Sprintf(groupingPolicy, `[to_number(item.id) | some item in input; item.key == key]`)
	for _, mode := range compileModes {
		compiled := enginetest.Must(compilePolicy(source, mode))
		values, err := compiled.Compute(resultQuery, groupingInput)
		if err != nil || !values[0].Equal(ast.MustParseTerm(`{"a": [1], "b": [2]}`)) {
			t.Errorf("mode %d: result = %v, %v", mode, values, err)
		}
		if _, err := compiled.Compute(resultQuery, ast.MustParseTerm(`[{"key": "a", "id": "?"}]`)); err == nil {
			t.Errorf("mode %d: expected an error for a key that is used", mode)
		}
	}
}
