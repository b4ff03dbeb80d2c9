// Package python parses Python with tree-sitter. It offers the syntax tree as a [Node], and the summary that rules
// receive as a Python file's document value.
package python

import (
	"iter"
	"strings"
	"sync"

	sitter "github.com/tree-sitter/go-tree-sitter"
	grammar "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

type grammarSymbol struct {
	kind string
	// isPart is false for keywords, punctuation, comments and line continuations.
	isPart bool
}

var loadGrammar = sync.OnceValues(func() (*sitter.Language, []grammarSymbol) {
	useCAllocator()
	language := sitter.NewLanguage(grammar.Language())
	var symbols []grammarSymbol
	for id := uint16(0); uint32(id) < language.NodeKindCount(); id++ {
		kind := language.NodeKindForId(id)
		symbols = append(symbols, grammarSymbol{kind, language.NodeKindIsNamed(id) && !isTrivia(kind)})
	}
	return language, symbols
})

func isTrivia(kind string) bool { return kind == "comment" || kind == "line_continuation" }

// syntaxTree is a syntax tree whose nodes are identified by their preorder index. No code that reads it recurses, since
// a chain of operators is as deep as it is long.
type syntaxTree struct {
	content string
	nodes   []syntaxNode
	symbols []grammarSymbol
}

// noNode has no kind and no parts.
const noNode int32 = -1

// tokens yields the leaves that are in the source, and skips those that error recovery inserted.
func (t *syntaxTree) tokens() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for node := range t.nodes[0].after {
			if t.isLeaf(node) && t.nodes[node].start < t.nodes[node].end && !yield(node) {
				return
			}
		}
	}
}

// bracketDelta returns the change that a token makes to the number of open brackets.
func (t *syntaxTree) bracketDelta(node int32) int {
	switch t.kind(node) {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	default:
		return 0
	}
}

func (t *syntaxTree) symbol(node int32) grammarSymbol {
	switch {
	case node == noNode:
		return grammarSymbol{}
	case int(t.nodes[node].symbol) >= len(t.symbols):
		return grammarSymbol{kind: "ERROR"}
	default:
		return t.symbols[t.nodes[node].symbol]
	}
}

func (t *syntaxTree) kind(node int32) string { return t.symbol(node).kind }

func (t *syntaxTree) text(node int32) string { return t.content[t.nodes[node].start:t.nodes[node].end] }

func (t *syntaxTree) isLeaf(node int32) bool { return t.nodes[node].after == node+1 }

// parts yields the children other than keywords, punctuation and comments.
func (t *syntaxTree) parts(node int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for child := node + 1; node != noNode && child < t.nodes[node].after; child = t.nodes[child].after {
			if t.symbol(child).isPart && !yield(child) {
				return
			}
		}
	}
}

func (t *syntaxTree) firstPart(node int32) int32 {
	for part := range t.parts(node) {
		return part
	}
	return noNode
}

func (t *syntaxTree) lastPart(node int32) int32 {
	last := noNode
	for part := range t.parts(node) {
		last = part
	}
	return last
}

func (t *syntaxTree) findPart(node int32, kind string) int32 {
	for part := range t.parts(node) {
		if t.kind(part) == kind {
			return part
		}
	}
	return noNode
}

// codeEnd returns the end of a node's last token. The node's own end includes trailing comments.
func (t *syntaxTree) codeEnd(node int32) int32 {
	last := t.nodes[node].after - 1
	for last > node && (isTrivia(t.kind(last)) || !t.isLeaf(last)) {
		last--
	}
	return t.nodes[last].end
}

// indent returns the white space before a node, and whether nothing else precedes it on its line.
func (t *syntaxTree) indent(node int32) (string, bool) {
	before := t.content[:t.nodes[node].start]
	rest := strings.TrimRight(before, " \t\f")
	indent := before[len(rest):]
	return indent[strings.LastIndexByte(indent, '\f')+1:], rest == "" || rest[len(rest)-1] == '\n'
}
