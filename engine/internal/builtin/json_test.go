package builtin

import (
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func TestCanonicalJSONFollowsRFC8785(t *testing.T) {
	for value, expected := range map[string]string{
		`{"b": [1, null], "a": {"d": true, "c": ""}}`: `{"a":{"c":"","d":true},"b":[1,null]}`,
		`[1.0, 1.50, 1e2, 1e21, 0.0000001, -0.0]`:     `[1,1.5,100,1e+21,1e-7,0]`,
		`9007199254740993`:                            `9007199254740993`,
		`"<问题>&\u2028\n\u0001"`:                       "\"<问题>&\u2028\\n\\u0001\"",
		`{"～": 1, "😀": 2}`:                            `{"😀":2,"～":1}`, // by UTF-16 units
	} {
		actual, err := encodeCanonicalJSON(nil, []*ast.Term{ast.MustParseTerm(value)})
		if err != nil || terms.String(actual) != expected {
			t.Errorf("%s: got %v, %v; expected %s", value, actual, err, expected)
		}
	}
}
