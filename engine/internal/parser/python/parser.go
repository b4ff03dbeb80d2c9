package python

import (
	"slices"
	"strings"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// loadTree returns the syntax tree of a module, or its first syntax error. The result is cached in the text.
func loadTree(t *document.Text, encoding document.Encoding, lim *limits.Limits) (*syntaxTree, error) {
	content, err := t.DecodeDeclared(encodingDeclaration(), encoding)
	if err != nil {
		return nil, err
	}
	cached, err := t.SyntaxTrees.Get(document.Python, func() (any, error) {
		tree, err := parseTree(content, lim)
		if err != nil {
			return nil, err
		}
		offset, cause := tree.findFirstError()
		if cause != "" {
			return nil, document.NewSyntaxError("Python", content, document.NewCursor(content).Seek(int(offset)), cause)
		}
		return tree, nil
	})
	tree, _ := cached.(*syntaxTree)
	return tree, err
}

func parseTree(content string, lim *limits.Limits) (*syntaxTree, error) {
	language, symbols := loadGrammar()
	source := []byte(content)
	// At each comment the lexer looks ahead for the next statement. A final one keeps it from reaching the end.
	trimmed := strings.TrimSpace(content)
	lastLine := trimmed[strings.LastIndexByte(trimmed, '\n')+1:]
	if strings.HasPrefix(strings.TrimSpace(lastLine), "#") {
		source = append(source, "\npass\n"...)
	}
	deadline := time.Now().Add(lim.ParseTimeout())
	nodes, err := parseFlatTree(language, source, deadline, lim)
	if err != nil {
		return nil, err
	}
	tree := &syntaxTree{content: string(source), nodes: nodes, symbols: symbols}
	if !nodes[0].hasError {
		return tree, nil
	}
	masked := maskFormatSpecs(tree.content)
	if string(masked) != tree.content {
		tree.nodes, err = parseFlatTree(language, masked, deadline, lim)
		if err != nil {
			return nil, err
		}
	}
	if tree.nodes[0].hasError {
		content, rewritten := tree.rewriteUnsupportedSyntax(masked)
		if nodes, err := parseFlatTree(language, rewritten, deadline, lim); err == nil && !nodes[0].hasError {
			tree.content, tree.nodes = content, nodes
		}
	}
	return tree, nil
}

// rewriteUnsupportedSyntax returns source without the constructs that Python allows and the grammar does not. It
// replaces line breaks in brackets, and the star in "a, *(b)", with spaces, turns a type parameter's default into a
// bound, and replaces some names in annotations with a number. content is the original without the comments in
// brackets. No offset changes.
func (t *syntaxTree) rewriteUnsupportedSyntax(source []byte) (content string, rewritten []byte) {
	uncommented, rewritten := []byte(t.content), slices.Clone(source)
	depth, previous, previousEnd := 0, noNode, int32(0)
	beforePrevious, inTypeParameters := noNode, false
	for node := range t.tokens() {
		start, end := t.nodes[node].start, t.nodes[node].end
		if depth > 0 && strings.TrimSpace(t.content[previousEnd:start]) == "" {
			fillWithSpaces(rewritten[previousEnd:start])
		}
		if depth > 0 && t.kind(node) == "comment" {
			fillWithSpaces(uncommented[start:end])
			fillWithSpaces(rewritten[start:end])
		}
		if t.kind(node) == "*" && strings.IndexAny(t.content[end:min(int(end)+1, len(t.content))], `([{"'-+~`) == 0 &&
			slices.Contains([]string{",", "=", "[", "in", "return", "yield"}, t.kind(previous)) {
			fillWithSpaces(rewritten[start:end])
		}
		if t.startsSubscriptOperand(node) {
			fillWithSpaces(rewritten[start:end])
			rewritten[start] = '0'
		}
		if depth == 0 {
			inTypeParameters = t.kind(node) == "[" && t.kind(previous) == "identifier" && beforePrevious != noNode &&
				slices.Contains([]string{"def", "class", "type"}, t.text(beforePrevious))
		} else if depth == 1 && inTypeParameters && t.kind(node) == "=" {
			rewritten[start] = ':'
		}
		depth += t.bracketDelta(node)
		beforePrevious, previous, previousEnd = previous, node, end
	}
	return string(uncommented), rewritten
}

// startsSubscriptOperand reports whether token is the a of an annotation such as a[b][c] or a[b] + c. The grammar reads
// a[b] there as a complete type, but not if a is a number.
func (t *syntaxTree) startsSubscriptOperand(token int32) bool {
	parent := t.nodes[token].parent
	if t.kind(token) != "identifier" || t.kind(parent) != "generic_type" {
		return false
	}
	rest := strings.TrimLeft(t.content[t.nodes[parent].end:], " \t")
	return rest != "" && (strings.HasPrefix(rest, "==") || strings.IndexByte(",)]=:|;#\n", rest[0]) < 0)
}

func fillWithSpaces(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}
