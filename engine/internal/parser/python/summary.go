package python

import (
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// ParseSummary returns the document value of a module: {definitions, strings}.
func ParseSummary(text *document.Text, encoding document.Encoding, lim *limits.Limits) (document.Node, error) {
	tree, err := loadTree(text, encoding, lim)
	if err != nil {
		return document.Node{}, err
	}
	builder := summaryBuilder{syntaxTree: tree, cursor: document.NewCursor(tree.content), imports: map[string]string{}}
	for node := range tree.nodes[0].after {
		builder.visit(node)
		if len(builder.blocks)+builder.bracketDepth > lim.Nesting {
			return document.Node{}, document.NewNestingError(builder.position(node), lim)
		}
	}
	definitions := make([]document.Node, len(builder.definitions))
	for i, definition := range builder.definitions {
		definitions[i] = tree.buildDefinitionNode(definition, builder.imports)
	}
	return document.NewMapping(document.Start,
		document.NewMember("definitions", document.NewList(document.Start, definitions)),
		document.NewMember("strings", document.NewList(document.Start, builder.strings)),
	), nil
}

// summaryBuilder collects the summary from the nodes in source order.
type summaryBuilder struct {
	*syntaxTree
	cursor      *document.Cursor
	definitions []*definitionSummary
	strings     []document.Node
	imports     map[string]string

	// blocks contains the blocks that enclose the current node, outermost first.
	blocks       []openBlock
	bracketDepth int
	// comments contains the whole-line comments since the last token that is not part of a decorator.
	comments     []string
	decoratorEnd int32
}

type openBlock struct {
	after int32
	// definition is nil unless the block is the body of a function or class.
	definition *definitionSummary
}

func (b *summaryBuilder) position(node int32) document.Position {
	return b.cursor.Seek(int(b.nodes[node].start))
}

func (b *summaryBuilder) visit(node int32) {
	for len(b.blocks) > 0 && b.blocks[len(b.blocks)-1].after <= node {
		b.blocks = b.blocks[:len(b.blocks)-1]
	}
	switch b.kind(node) {
	case "comment":
		// The tree may attach a comment to the preceding block, so only token order shows what it belongs to.
		if _, startsLine := b.indent(node); startsLine && b.bracketDepth == 0 {
			b.comments = append(b.comments, b.text(node))
		}
		return
	case "decorator":
		b.decoratorEnd = b.nodes[node].after
	case "function_definition", "class_definition":
		b.addDefinition(node)
	case "import_statement", "import_from_statement":
		b.recordImports(node)
	case "block":
		b.enterBlock(node)
	case "string":
		b.strings = append(b.strings, document.NewString(b.position(node), b.stringValue(node)))
	default:
		b.bracketDepth += b.bracketDelta(node)
		b.recordBehavior(node)
	}
	if b.isLeaf(node) && node >= b.decoratorEnd {
		b.comments = nil
	}
}

func (b *summaryBuilder) addDefinition(node int32) {
	definition := &definitionSummary{
		node: node, position: b.position(node), name: b.text(b.firstPart(node)),
		isFunction: b.kind(node) == "function_definition", comments: b.comments,
	}
	for _, block := range b.blocks {
		definition.conditional = block.definition == nil
		if block.definition != nil {
			definition.scope = append(definition.scope, block.definition.name)
			definition.inFunction = definition.inFunction || block.definition.isFunction
		}
	}
	b.definitions = append(b.definitions, definition)
}

func (b *summaryBuilder) enterBlock(node int32) {
	block := openBlock{after: b.nodes[node].after}
	count := len(b.definitions)
	if count > 0 && b.definitions[count-1].node == b.nodes[node].parent {
		block.definition = b.definitions[count-1]
	}
	b.blocks = append(b.blocks, block)
}

// recordBehavior records a raise, try, assert, call or binary operator in every enclosing function.
func (b *summaryBuilder) recordBehavior(node int32) {
	var raises, catches, asserts bool
	called, operator := "", ""
	switch b.kind(node) {
	case "raise_statement":
		raises = true
	case "try_statement":
		catches = true
	case "assert_statement":
		asserts = !b.isConstant(b.firstPart(node))
	case "call":
		called = b.calledName(b.firstPart(node))
	case "binary_operator", "augmented_assignment":
		operator = b.findOperator(node)
	case "type_alias_statement":
		// The grammar parses type(x).y = z as a type alias.
		if strings.HasPrefix(b.text(b.firstPart(node)), "(") {
			called = "type"
		}
	default:
		return
	}
	for _, block := range b.blocks {
		function := block.definition
		if function != nil && function.isFunction {
			function.raises = function.raises || raises
			function.catches = function.catches || catches
			function.asserts = function.asserts || asserts
			function.addCall(called)
			function.addOperator(operator)
		}
	}
}
