package builtin

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

func TestSortTopologicallyTakesFirstReadyName(t *testing.T) {
	for _, c := range []struct{ title, names, needs, expected string }{
		{"no needs", "c a b", `{}`, "c a b"},
		{"a name that becomes ready precedes later ones", "a b c", `{"a": ["b"]}`, "b a c"},
		{"sets and repeats", "a b c", `{"a": {"b", "c"}, "b": ["c", "c"]}`, "c b a"},
		{"needs outside the names", "a b", `{"a": ["z"], "z": ["b"]}`, "a b"},
		{"a cycle, and its dependents", "a b c d", `{"a": ["b"], "b": ["a"], "c": ["b"]}`, "d"},
		{"a name that needs itself", "a", `{"a": ["a"]}`, ""},
	} {
		if actual := sortTopologically(
			strings.Fields(c.names),
			ast.MustParseTerm(c.needs),
		); !slices.Equal(
			actual,
			strings.Fields(c.expected),
		) {
			t.Errorf("%s: got %q, expected %q", c.title, actual, c.expected)
		}
	}
}
