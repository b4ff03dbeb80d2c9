package python

import (
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// definitionSummary contains what the enclosing and nested nodes contribute to the summary of a function or class.
type definitionSummary struct {
	node            int32
	position        document.Position
	name            string
	scope, comments []string

	isFunction, inFunction, conditional bool
	raises, catches, asserts            bool

	calls, operators []string
	called           map[string]bool
}

func (d *definitionSummary) addCall(name string) {
	if name == "" || d.called[name] {
		return
	}
	if d.called == nil {
		d.called = map[string]bool{}
	}
	d.called[name] = true
	d.calls = append(d.calls, name)
}

func (d *definitionSummary) addOperator(operator string) {
	if operator != "" && !slices.Contains(d.operators, operator) {
		d.operators = append(d.operators, operator)
	}
}

func (t *syntaxTree) buildDefinitionNode(d *definitionSummary, imports map[string]string) document.Node {
	position, body := d.position, t.findPart(d.node, "block")
	kind, signature := "class", ""
	if d.isFunction {
		kind, signature = "function", d.name+t.formatSignature(d.node)
	}
	docstring, hasDocstring := t.extractDocstring(t.firstPart(body))
	endLine := int(position.Line) + strings.Count(t.content[t.nodes[d.node].start:t.codeEnd(d.node)], "\n")
	return document.NewMapping(position,
		document.NewMember("kind", document.NewString(position, kind)),
		document.NewMember("name", document.NewString(position, d.name)),
		document.NewMember("scope", document.NewStringList(position, d.scope)),
		document.NewMember("in_function", document.NewBoolean(position, d.inFunction)),
		document.NewMember("conditional", document.NewBoolean(position, d.conditional)),
		document.NewMember("line", document.NewInteger(position, int(position.Line))),
		document.NewMember("end_line", document.NewInteger(position, endLine)),
		document.NewMember("is_async", document.NewBoolean(position, t.kind(d.node+1) == "async")),
		document.NewMember("decorators", document.NewStringList(position, t.listDecorators(d.node))),
		document.NewMember("bases", document.NewStringList(position, t.listBases(d.node))),
		document.NewMember("comments", document.NewStringList(position, d.comments)),
		document.NewMember("signature", document.NewString(position, signature)),
		document.NewMember("docstring", document.NewString(position, docstring)),
		document.NewMember("is_stub", document.NewBoolean(position, t.isStub(body, hasDocstring))),
		document.NewMember("raises", document.NewBoolean(position, d.raises)),
		document.NewMember("catches", document.NewBoolean(position, d.catches)),
		document.NewMember("asserts", document.NewBoolean(position, d.asserts)),
		document.NewMember("calls", document.NewStringList(position, d.calls)),
		document.NewMember("qualified_calls", document.NewStringList(position, qualifyCalls(d.calls, imports))),
		document.NewMember("operators", document.NewStringList(position, d.operators)),
	)
}

func (t *syntaxTree) listDecorators(definition int32) []string {
	var names []string
	parent := t.nodes[definition].parent
	if t.kind(parent) == "decorated_definition" {
		for part := range t.parts(parent) {
			if t.kind(part) == "decorator" {
				names = append(names, t.dottedName(t.unwrap(t.firstPart(part), "call")))
			}
		}
	}
	return names
}

func (t *syntaxTree) listBases(definition int32) []string {
	var names []string
	for argument := range t.parts(t.findPart(definition, "argument_list")) {
		name := t.dottedName(t.unwrap(argument, "subscript"))
		if name != "" && !strings.HasPrefix(t.text(argument), "*") {
			names = append(names, name)
		}
	}
	return names
}

func (t *syntaxTree) formatSignature(function int32) string {
	signature := t.formatOnOneLine(t.findPart(function, "parameters"))
	annotation := t.findPart(function, "type")
	if annotation != noNode {
		signature += " -> " + t.formatOnOneLine(annotation)
	}
	return signature
}

// formatOnOneLine returns the source of node on one line, without comments.
func (t *syntaxTree) formatOnOneLine(node int32) string {
	var code strings.Builder
	start := t.nodes[node].start
	for descendant := node; descendant < t.nodes[node].after; descendant++ {
		if isTrivia(t.kind(descendant)) {
			code.WriteString(t.content[start:t.nodes[descendant].start] + " ")
			start = t.nodes[descendant].end
		}
	}
	code.WriteString(t.content[start:t.nodes[node].end])
	return strings.Join(strings.Fields(code.String()), " ")
}

func (t *syntaxTree) isStub(body int32, hasDocstring bool) bool {
	first := t.firstPart(body)
	for statement := range t.parts(body) {
		isDocstring := hasDocstring && statement == first
		if !isDocstring && t.kind(statement) != "pass_statement" && t.kind(t.statementExpression(statement)) != "ellipsis" {
			return false
		}
	}
	return true
}
