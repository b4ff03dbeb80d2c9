package python

import (
	"slices"
	"strings"
)

// unwrap descends through parentheses, and through nodes of the given kinds to their first operand.
func (t *syntaxTree) unwrap(node int32, kinds ...string) int32 {
	for t.kind(node) == "parenthesized_expression" || slices.Contains(kinds, t.kind(node)) {
		node = t.firstPart(node)
	}
	return node
}

// statementExpression returns the expression that is a whole statement, or noNode.
func (t *syntaxTree) statementExpression(statement int32) int32 {
	if t.kind(statement) != "expression_statement" {
		return noNode
	}
	for child := statement + 1; child < t.nodes[statement].after; child = t.nodes[child].after {
		if t.kind(child) == "," {
			return noNode
		}
	}
	return t.unwrap(t.firstPart(statement))
}

// dottedName returns a.b.c, or "" for any other expression.
func (t *syntaxTree) dottedName(node int32) string {
	var names []string
	for {
		// The grammar can bind the star of *a.b() to a alone.
		node = t.unwrap(node, "list_splat")
		switch t.kind(node) {
		case "attribute":
			names = append(names, t.text(t.lastPart(node)))
			node = t.firstPart(node)
		case "identifier":
			names = append(names, t.text(node))
			slices.Reverse(names)
			return strings.Join(names, ".")
		default:
			return ""
		}
	}
}

func (t *syntaxTree) calledName(callee int32) string {
	name := t.dottedName(callee)
	callee = t.unwrap(callee)
	if name == "" && t.kind(callee) == "attribute" {
		return "." + t.text(t.lastPart(callee))
	}
	return name
}

// findOperator returns the operator of a binary operation or an augmented assignment, such as "+" for both + and +=.
func (t *syntaxTree) findOperator(node int32) string {
	for child := node + 1; child < t.nodes[node].after; child = t.nodes[child].after {
		if !t.symbol(child).isPart && !isTrivia(t.kind(child)) {
			return strings.TrimSuffix(t.kind(child), "=")
		}
	}
	return ""
}

// importedName returns the module or member that a part of an import statement names, ignoring its alias.
func (t *syntaxTree) importedName(part int32) string {
	return strings.ReplaceAll(t.formatOnOneLine(t.unwrap(part, "aliased_import")), " ", "")
}

func (t *syntaxTree) isConstant(node int32) bool {
	node = t.unwrap(node, "not_operator", "unary_operator")
	switch t.kind(node) {
	case "true", "false", "none", "integer", "float", "ellipsis":
		return true
	case "string", "concatenated_string":
		return !slices.ContainsFunc(
			t.stringLiterals(node),
			func(literal int32) bool { return t.findPart(literal, "interpolation") != noNode },
		)
	default:
		return false
	}
}

// stringLiterals returns the literals of a string or an implicit concatenation, or nil for any other node.
func (t *syntaxTree) stringLiterals(node int32) []int32 {
	switch t.kind(node) {
	case "string":
		return []int32{node}
	case "concatenated_string":
		return slices.Collect(t.parts(node))
	default:
		return nil
	}
}
