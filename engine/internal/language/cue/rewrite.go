package cue

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	cueast "cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"
	"github.com/open-policy-agent/opa/v1/ast"
)

// rewriteForGenerator rewrites a node to an equivalent form that CUE's JSON Schema generator handles correctly. The
// generator treats {...} as the constant {} and error() as an unmatchable alternative, ignores if clauses, and emits
// nothing for a mapping that has both a required field and a pattern.
func rewriteForGenerator(cursor astutil.Cursor) bool {
	switch node := cursor.Node().(type) {
	case *cueast.StructLit:
		if _, isBody := cursor.Parent().Node().(*cueast.Comprehension); isBody {
			return true
		}
		for i, declaration := range node.Elts {
			if _, isEllipsis := declaration.(*cueast.Ellipsis); isEllipsis {
				node.Elts[i] = newWildcardField()
			}
		}
		extracted := append(extractRequiredFields(node), extractConditionals(node, node, nil)...)
		if extracted != nil {
			conjuncts := slices.Concat([]cueast.Expr{node}, extracted, buildClosednessConstraint(node))
			cursor.Replace(&cueast.ParenExpr{X: cueast.NewBinExpr(token.AND, conjuncts...)})
		}
	case *cueast.UnaryExpr:
		if pattern, isText := parseScalar(node.X).(ast.String); isText && (node.Op == token.MAT || node.Op == token.NMAT) {
			node.X = cueast.NewString(rewriteHexEscapes(string(pattern)))
		}
	case *cueast.BinaryExpr:
		if hasErrorAlternative(node) {
			cursor.Replace(node.X)
		}
	}
	return true
}

// rewriteHexEscapes replaces escapes such as \x{85}, which only Go's regular expression syntax has.
func rewriteHexEscapes(pattern string) string {
	return regexp.MustCompile(`\\x\{[[:xdigit:]]+\}|\\.`).ReplaceAllStringFunc(pattern, func(escape string) string {
		code, err := strconv.ParseInt(strings.Trim(escape[2:], "{}"), 16, 32)
		switch {
		case err != nil:
			return escape
		case code <= 0xFF:
			return fmt.Sprintf(`\x%02X`, code)
		default:
			return string(rune(code))
		}
	})
}

func newWildcardField() cueast.Decl {
	return &cueast.Field{Label: cueast.NewList(cueast.NewIdent("string")), Value: cueast.NewIdent("_")}
}

// extractRequiredFields makes the required fields of a mapping with a pattern optional, and returns a separate
// constraint that requires them.
func extractRequiredFields(mapping *cueast.StructLit) []cueast.Expr {
	var required []*cueast.Field
	hasConstrainingPattern := false
	for _, declaration := range mapping.Elts {
		if field, isField := declaration.(*cueast.Field); isField {
			pattern, isPattern := field.Label.(*cueast.ListLit)
			hasConstrainingPattern = hasConstrainingPattern ||
				(isPattern && (!isIdentifierNamed(pattern.Elts[0], "string") || !isIdentifierNamed(field.Value, "_")))
			if field.Constraint == token.NOT {
				required = append(required, field)
			}
		}
	}
	if !hasConstrainingPattern || required == nil {
		return nil
	}
	present := &cueast.StructLit{Elts: []cueast.Decl{newWildcardField()}}
	for _, field := range required {
		field.Constraint = token.OPTION
		present.Elts = append(
			present.Elts,
			&cueast.Field{Label: field.Label, Constraint: token.NOT, Value: cueast.NewIdent("_")},
		)
	}
	return []cueast.Expr{wrapInMatchIf(present)}
}

// buildClosednessConstraint returns a constraint that allows only the keys of mapping. The generator drops a mapping's
// closedness when it is part of a conjunction.
func buildClosednessConstraint(mapping *cueast.StructLit) []cueast.Expr {
	keys := &cueast.StructLit{}
	for _, declaration := range mapping.Elts {
		field, isField := declaration.(*cueast.Field)
		if !isField {
			return nil
		}
		key := &cueast.Field{Label: field.Label, Value: cueast.NewIdent("_")}
		if pattern, isPattern := field.Label.(*cueast.ListLit); !isPattern {
			key.Constraint = token.OPTION
		} else if isIdentifierNamed(pattern.Elts[0], "string") {
			return nil
		}
		keys.Elts = append(keys.Elts, key)
	}
	return []cueast.Expr{wrapInMatchIf(cueast.NewCall(cueast.NewIdent("close"), keys))}
}

func wrapInMatchIf(schema cueast.Expr) cueast.Expr {
	return cueast.NewCall(cueast.NewIdent("matchIf"), cueast.NewIdent("_"), schema, cueast.NewIdent("_"))
}

func isIdentifierNamed(expr cueast.Expr, name string) bool {
	ident, ok := expr.(*cueast.Ident)
	return ok && ident.Name == name
}
