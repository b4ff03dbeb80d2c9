package python

import (
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// Use is a call or a string literal in a module's source.
type Use struct {
	document.Location
	// Text is a string's value, or the callee's dotted name with its import resolved. A method whose receiver is not a
	// dotted name is ".method".
	Text string
	// Function is the position of the innermost enclosing function, or zero if there is none.
	Function document.Position
	// Keywords names a call's keyword arguments, with "**" for unpacked ones.
	Keywords []string
}

// ListUses returns every call and every string literal without interpolation in a module. It reads no other module.
func (f *ConstantFolder) ListUses(name string) (calls, literals []Use) {
	m := f.findModule(name)
	if m == nil || !f.loadModule(m) {
		return nil, nil
	}
	for n, current := range m.source.walk() {
		s := current.statementScope
		switch n.Kind() {
		case "call":
			calls = append(calls, Use{m.top.locate(n), s.qualifyCallee(m, n.First()), s.locateFunction(), listKeywords(n)})
		case "string":
			if pieces, _, _ := n.StringPieces(); len(pieces) == 1 {
				literals = append(literals, Use{m.top.locate(n), pieces[0], s.locateFunction(), nil})
			}
		}
	}
	return calls, literals
}

func (s *scope) locateFunction() document.Position {
	for ; s.parent != nil; s = s.parent {
		if !s.isClass() {
			return s.node.Position()
		}
	}
	return document.Position{}
}

// qualifyCallee returns the dotted name of callee, prefixed with the module that it comes from.
func (s *scope) qualifyCallee(m *module, callee node) string {
	text := callee.CalledName()
	head, _, _ := strings.Cut(text, ".")
	for visible := range s.visibleScopes() {
		if !visible.binds(head) {
			continue
		}
		for _, b := range visible.bindings[head] {
			if b.imported != nil {
				return strings.TrimSuffix(m.resolveImport(b.imported.module)+"."+b.imported.member, ".") + text[len(head):]
			}
		}
		return m.name + "." + text
	}
	return text
}

func listKeywords(call node) (names []string) {
	for _, argument := range call.Last().Parts() {
		switch argument.Kind() {
		case "keyword_argument":
			names = append(names, argument.First().Text())
		case "dictionary_splat":
			names = append(names, "**")
		}
	}
	return names
}
