package python

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Node is a node of a module's syntax tree. Its kinds are those of tree-sitter's Python grammar. An absent node has the
// empty kind and no parts.
type Node struct {
	source *positionedTree
	index  int32
}

type positionedTree struct {
	*syntaxTree
	// checkpoints contains a cursor at every checkpointInterval-th byte, moved back to the start of its character.
	checkpoints []document.Cursor
}

const checkpointInterval = 128

// ParseModule returns the root of a module's syntax tree. Its error is a [*document.ReadError].
func ParseModule(text *document.Text, encoding document.Encoding, lim *limits.Limits) (Node, error) {
	tree, err := loadTree(text, encoding, lim)
	if err != nil {
		return Node{}, err
	}
	source := &positionedTree{syntaxTree: tree}
	cursor := document.NewCursor(tree.content)
	for offset := 0; offset <= len(tree.content); offset += checkpointInterval {
		start := offset
		for start > 0 && start < len(tree.content) && !utf8.RuneStart(tree.content[start]) {
			start--
		}
		cursor.Seek(start)
		source.checkpoints = append(source.checkpoints, *cursor)
	}
	return Node{source, 0}, nil
}

func (n Node) nodeAt(index int32) Node { return Node{n.source, index} }

// Kind returns the grammar's name for the node.
func (n Node) Kind() string {
	if n.source == nil {
		return ""
	}
	return n.source.kind(n.index)
}

// Text returns the node's source text.
func (n Node) Text() string {
	if n.Kind() == "" {
		return ""
	}
	return n.source.text(n.index)
}

// Position returns the start of the node.
func (n Node) Position() document.Position {
	start := n.source.nodes[n.index].start
	cursor := n.source.checkpoints[start/checkpointInterval]
	return cursor.Seek(int(start))
}

// Parent returns the enclosing node.
func (n Node) Parent() Node { return n.nodeAt(n.source.nodes[n.index].parent) }

// Parts returns the children other than keywords, punctuation and comments.
func (n Node) Parts() []Node {
	var parts []Node
	for part := range n.source.parts(n.index) {
		parts = append(parts, n.nodeAt(part))
	}
	return parts
}

// First returns the first part.
func (n Node) First() Node { return n.nodeAt(n.source.firstPart(n.index)) }

// Last returns the last part.
func (n Node) Last() Node { return n.nodeAt(n.source.lastPart(n.index)) }

// Child returns the first child of a kind, which may be a keyword or punctuation.
func (n Node) Child(kind string) Node {
	nodes := n.source.nodes
	for child := n.index + 1; n.index != noNode && child < nodes[n.index].after; child = nodes[child].after {
		if n.source.kind(child) == kind {
			return n.nodeAt(child)
		}
	}
	return n.nodeAt(noNode)
}

// Has reports whether there is a child of a kind.
func (n Node) Has(kind string) bool { return n.Child(kind).index != noNode }

// Walk yields the node and all parts below it, in source order.
func (n Node) Walk() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for node := n.index; node != noNode && node < n.source.nodes[n.index].after; node++ {
			if n.source.symbol(node).isPart && !yield(n.nodeAt(node)) {
				return
			}
		}
	}
}

// Contains reports whether other is this node or one of its descendants.
func (n Node) Contains(other Node) bool {
	return n.index != noNode && n.index <= other.index && other.index < n.source.nodes[n.index].after
}

// Precedes reports whether the node ends before other begins.
func (n Node) Precedes(other Node) bool {
	return n.source.nodes[n.index].after <= other.index
}

// Unwrapped returns the expression without enclosing parentheses.
func (n Node) Unwrapped() Node { return n.nodeAt(n.source.unwrap(n.index)) }

// DottedName returns a.b.c, or "" for any other expression.
func (n Node) DottedName() string { return n.source.dottedName(n.index) }

// CalledName is like [Node.DottedName], but returns ".method" for a method whose receiver is not a dotted name.
func (n Node) CalledName() string { return n.source.calledName(n.index) }

// ImportedName returns the module or member that a part of an import statement names, ignoring its alias.
func (n Node) ImportedName() string { return n.source.importedName(n.index) }

// IsStarred reports whether an item or argument is unpacked. The tree does not always show the star.
func (n Node) IsStarred() bool {
	start := n.source.nodes[n.index].start
	return strings.HasPrefix(n.Text(), "*") || strings.HasSuffix(n.source.content[:start], "*")
}

// StringPieces splits a string literal at its interpolations; there is one more text than interpolations. isText is
// false for bytes and template strings.
func (n Node) StringPieces() (texts []string, interpolations []Node, isText bool) {
	t := n.source
	prefix, quotes := t.stringPrefix(n.index)
	start := t.nodes[n.index+1].end
	for part := range t.parts(n.index) {
		if t.kind(part) == "interpolation" {
			texts = append(texts, decodeLiteral(t.content[start:t.nodes[part].start], prefix))
			interpolations = append(interpolations, n.nodeAt(part))
			start = t.nodes[part].end
		}
	}
	last := t.content[start:max(start, t.nodes[n.index].end-quotes)]
	return append(texts, decodeLiteral(last, prefix)), interpolations, !strings.ContainsAny(prefix, "bt")
}

// Decorators returns the dotted name of each decorator of a definition, or "" for one that has none.
func (n Node) Decorators() []string { return n.source.listDecorators(n.index) }

// IsConstant reports whether the node is a literal without interpolation, possibly with unary operators.
func (n Node) IsConstant() bool { return n.source.isConstant(n.index) }

// IsStringStatement reports whether the node is a statement that consists of a string, such as a docstring.
func (n Node) IsStringStatement() bool {
	return n.source.stringLiterals(n.source.statementExpression(n.index)) != nil
}

// ConstantString returns the value of a string expression that has no interpolation, and whether the node is one.
func (n Node) ConstantString() (string, bool) {
	expression := n.source.unwrap(n.index)
	literals := n.source.stringLiterals(expression)
	if len(literals) == 0 || !n.source.isConstant(expression) {
		return "", false
	}
	var joined strings.Builder
	for _, literal := range literals {
		joined.WriteString(n.source.stringValue(literal))
	}
	return joined.String(), true
}
