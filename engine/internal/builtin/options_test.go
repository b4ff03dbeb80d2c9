package builtin

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestDecodeOptionsErrors(t *testing.T) {
	for source, expected := range map[string]string{
		`{"optionl": true}`:    `unknown option "optionl"; did you mean "optional"?`,
		`{"format": "ini"}`:    `the option "format" cannot be "ini"`,
		`{"encoding": 8}`:      `the option "encoding" cannot be 8`,
		`{"depth": 0}`:         `the option "depth" cannot be 0`,
		`{"depth": 1.5}`:       `the option "depth" cannot be 1.5`,
		`{"stream": null}`:     `the option "stream" cannot be null`,
		`{"stream": {"a": 1}}`: `the option "stream" cannot be a mapping`,
	} {
		if err := decodeOptions(ast.MustParseTerm(source), &readOptions{}); err == nil || err.Error() != expected {
			t.Errorf("%s: got %v, expected %s", source, err, expected)
		}
	}
}
