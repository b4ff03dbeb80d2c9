// Package document defines the tree of values that every parser produces, with the line and column of each value. It
// also defines read errors, and decodes bytes into text.
package document

import (
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// Document is a tree and the paths of its source files.
type Document struct {
	Root Node
	// Files is indexed by [Node.File]. Most documents have one file.
	Files []string
	// LineOffset is the number of lines in the file before the text, if the text is only part of the file.
	LineOffset int32
	// IsMarkdown is true if the tree contains the links and fences of a Markdown document.
	IsMarkdown bool

	// members indexes large mappings by key, so that locating many findings in one mapping takes linear time.
	members parallel.Memo[*Node, map[string]*Node]
}

// IsNonFinite reports whether the value at pointer is an infinity or a NaN.
func (d *Document) IsNonFinite(pointer []*ast.Term) bool {
	node := &d.Root
	for _, step := range pointer {
		node = d.findChild(node, terms.KeyText(step))
		if node == nil {
			return false
		}
	}
	return node.Kind == NonFinite
}

// Locate returns the location of the value at pointer or, if that does not exist, of its nearest ancestor.
func (d *Document) Locate(pointer []*ast.Term) Location {
	node := &d.Root
	for _, step := range pointer {
		next := d.findChild(node, terms.KeyText(step))
		if next == nil {
			break
		}
		node = next
	}
	return Location{Path: d.Files[node.File], Line: d.LineOffset + node.Line, Column: node.Column}
}

func (d *Document) findChild(node *Node, step string) *Node {
	if node.Kind == List {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Children) {
			return &node.Children[i]
		}
		return nil
	}
	if len(node.Children) < maxLinearSearch {
		return node.Member(step)
	}
	members, _ := d.members.Get(node, func() (map[string]*Node, error) {
		members := make(map[string]*Node, len(node.Children))
		for i := range node.Children {
			members[node.Children[i].Key] = &node.Children[i]
		}
		return members, nil
	})
	return members[step]
}
