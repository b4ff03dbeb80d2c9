package message

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// FormatValue formats a scalar as its literal, and a collection as the name of its type.
func FormatValue(value ast.Value) string {
	switch value := value.(type) {
	case ast.String:
		return Quote(string(value))
	case ast.Object:
		return "a mapping"
	case ast.Set:
		return "a set"
	case *ast.Array:
		if value.Len() == 0 {
			return "an empty list"
		}
		return "a list"
	default:
		return Truncate(value.String())
	}
}

// FormatPointer formats a path into a value, such as "stage[0].name".
func FormatPointer(steps []*ast.Term) string {
	var formatted strings.Builder
	for i, step := range steps {
		key, isKey := step.Value.(ast.String)
		if !isKey || key == "" || strings.ContainsAny(string(key), " .[]\"\n") {
			formatted.WriteString("[" + FormatValue(step.Value) + "]")
			continue
		}
		if i > 0 {
			formatted.WriteByte('.')
		}
		formatted.WriteString(Truncate(string(key)))
	}
	return formatted.String()
}
