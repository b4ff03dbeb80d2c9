package jinja_test

import (
	"reflect"
	"strings"
	"testing"

	structures "github.com/nikolalohinski/gonja/v2/builtins/control_structures"
	"github.com/nikolalohinski/gonja/v2/exec"
)

// If this test fails after an upgrade of gonja, review walk.go and wrapMethods, which access these fields.
func TestGonjaPrivateFields(t *testing.T) {
	for structType, expected := range map[reflect.Type]string{
		reflect.TypeFor[structures.SetControlStructure](): "location *tokens.Token, target nodes.Expression, " +
			"expression nodes.Expression, condition nodes.Expression, alternative nodes.Expression, body *nodes.Wrapper",
		reflect.TypeFor[structures.WithControlStructure](): "location *tokens.Token, " +
			"pairs map[string]nodes.Expression, wrapper *nodes.Wrapper",
		reflect.TypeFor[structures.FilterControlStructure](): "position *tokens.Token, " +
			"bodyWrapper *nodes.Wrapper, filterChain []*nodes.FilterCall",
		reflect.TypeFor[exec.MethodSet[string]](): "methods map[string]exec.Method[string], lock sync.Mutex",
	} {
		var fields []string
		for field := range structType.Fields() {
			fields = append(fields, field.Name+" "+field.Type.String())
		}
		if actual := strings.Join(fields, ", "); actual != expected {
			t.Errorf("%s has the fields %s; expected %s", structType, actual, expected)
		}
	}
}

func TestEveryExpressionPositionIsInstrumented(t *testing.T) {
	for _, template := range []string{
		"{% set a = EXPR %}",
		"{% set a = 1 if EXPR else 2 %}",
		"{% set a = 1 if false else EXPR %}",
		"{% set a %}{{ EXPR }}{% endset %}",
		"{% with a = EXPR %}{% endwith %}",
		"{% with a = 1 %}{{ EXPR }}{% endwith %}",
		"{% filter upper %}{{ EXPR }}{% endfilter %}",
		"{% filter replace('a', EXPR) %}a{% endfilter %}",
		"{% if false %}{% elif EXPR %}{% endif %}",
		"{% for i in LIST if EXPR %}{% endfor %}",
		"{% macro m(a=EXPR) %}{% endmacro %}{{ m() }}",
		"{% do EXPR %}",
		"{{ (1 if false else EXPR) }}",
		"{{ 0 < 1 < EXPR }}",
	} {
		assertRenderError(t, strings.Replace(template, "EXPR", "('x' * 9999)", 1), "gives more than 5000 bytes")
		assertRenderError(t, strings.Replace(template, "EXPR", "X", 1), `"X" on line 1 has no value`)
	}
}
