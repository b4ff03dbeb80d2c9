package python

import (
	"iter"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

var mutatingMethods = []string{
	"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse", "update", "setdefault",
}

// binder builds a module's scopes from its nodes in source order.
type binder struct {
	file *sourceFile
	// blocks contains the module and the blocks that enclose the current node, outermost first.
	blocks []node
	// statementScopes contains the scopes of classes and functions in source order.
	statementScopes []*scope
}

// analyzeScopes finds the scopes of the module at root, and the bindings in each.
func analyzeScopes(root node) *sourceFile {
	file := &sourceFile{
		top: newScope(root, root, nil), scopes: map[node]*scope{}, definitions: map[document.Position]*scope{},
	}
	b := binder{file: file, blocks: []node{root}}
	for n, current := range file.walk() {
		for !b.blocks[len(b.blocks)-1].Contains(n) {
			b.blocks = b.blocks[:len(b.blocks)-1]
		}
		if opensScope(n) {
			b.openScope(n, current)
		} else {
			b.visit(n, current)
		}
	}
	for _, s := range slices.Backward(b.statementScopes) {
		s.propagateToParent()
	}
	return file
}

// newScope returns the scope that n opens. body is absent for a lambda or a comprehension.
func newScope(n, body node, parent *scope) *scope {
	s := &scope{
		node: n, body: body, parent: parent, parameters: parseParameters(n),
		bindings: map[string][]*binding{}, declarations: map[string][]*binding{},
	}
	if parent != nil {
		s.depth, s.statementScope = parent.depth+1, parent.statementScope
	}
	if body.Kind() != "" {
		s.statementScope, s.reboundElsewhere, s.mutated = s, map[string]bool{}, map[string]bool{}
	}
	for _, p := range s.parameters {
		s.declare(p.name, newUnknownBinding(p.identifier))
	}
	return s
}

func (b *binder) openScope(n node, parent *scope) {
	inner := newScope(n, n.Child("block"), parent)
	b.file.scopes[n] = inner
	if inner.statementScope == inner {
		b.file.definitions[n.Position()] = inner
		b.statementScopes = append(b.statementScopes, inner)
		b.bindStatement(parent, n.First().Text(), &binding{target: n.First(), statement: n, defined: inner})
	}
}

// propagateToParent passes on the changes that s makes to the names of enclosing scopes.
func (s *scope) propagateToParent() {
	parent := s.parent.statementScope
	for name := range s.reboundElsewhere {
		parent.reboundElsewhere[name] = true
	}
	for name := range s.mutated {
		if !s.binds(name) {
			parent.mutated[name] = true
		}
	}
}

func (b *binder) visit(n node, current *scope) {
	s := current.statementScope
	switch n.Kind() {
	case "block":
		b.blocks = append(b.blocks, n)
	case "assignment":
		b.bindAssignment(s, n)
	case "augmented_assignment", "named_expression", "for_statement":
		s.bindUnknown(n.First())
	case "for_in_clause":
		current.bindUnknown(n.First())
	case "as_pattern":
		s.bindUnknown(n.Last())
	case "case_pattern", "keyword_pattern", "splat_pattern":
		s.bindCaptures(n)
	case "delete_statement":
		for identifier := range s.walkTargets(n.First()) {
			s.bindings[identifier.Text()] = append(s.bindings[identifier.Text()], newUnknownBinding(identifier))
		}
	case "global_statement", "nonlocal_statement":
		for _, identifier := range n.Parts() {
			s.reboundElsewhere[identifier.Text()] = true
			s.declare(identifier.Text(), newUnknownBinding(identifier))
		}
	case "import_statement":
		b.bindImportedModules(s, n)
	case "import_from_statement":
		b.bindImportedMembers(s, n)
	case "return_statement":
		s.returns = append(s.returns, n)
	case "yield":
		s.isGenerator = true
	case "call":
		s.recordMutation(n.First())
	}
}

// recordMutation marks the receiver of a callee such as items.append as mutated.
func (s *scope) recordMutation(callee node) {
	receiver := callee.First()
	if callee.Kind() == "attribute" && receiver.Kind() == "identifier" &&
		slices.Contains(mutatingMethods, callee.Last().Text()) {
		s.mutated[receiver.Text()] = true
	}
}

func (b *binder) bindAssignment(s *scope, assignment node) {
	target, value := assignment.First(), assignment.Last()
	switch {
	case !assignment.Has("="):
		if target.Kind() == "identifier" {
			s.declare(target.Text(), newUnknownBinding(target))
		}
	case target.Kind() != "identifier":
		s.bindUnknown(target)
	default:
		if value.Kind() == "assignment" {
			value = value.Last() // a = b = c. The value of a longer chain is unknown.
		}
		b.bindStatement(s, target.Text(), &binding{target: target, statement: assignment, expression: &value})
	}
}

func (b *binder) bindImportedModules(s *scope, statement node) {
	for _, part := range statement.Parts() {
		name, _, _ := strings.Cut(part.ImportedName(), ".")
		module := name
		if part.Kind() == "aliased_import" {
			name, module = part.Last().Text(), part.ImportedName()
		}
		b.bindStatement(s, name, &binding{target: part, statement: statement, imported: &importedName{module: module}})
	}
}

func (b *binder) bindImportedMembers(s *scope, statement node) {
	parts := statement.Parts()
	for _, part := range parts[1:] {
		name := part.Text()
		if part.Kind() == "aliased_import" {
			name = part.Last().Text()
		}
		imported := &importedName{module: parts[0].ImportedName(), member: part.ImportedName()}
		b.bindStatement(s, name, &binding{target: part, statement: statement, imported: imported})
	}
}

// bindStatement adds a binding that the current statement makes. name is "*" for a star import.
func (b *binder) bindStatement(s *scope, name string, added *binding) {
	block := b.blocks[len(b.blocks)-1]
	if block != s.body {
		added.block = &block
	}
	if name == "*" {
		s.starImports = append(s.starImports, added)
		return
	}
	s.bind(name, added)
}

func (s *scope) bind(name string, b *binding) {
	s.bindings[name] = append(s.bindings[name], b)
	s.declare(name, b)
}

func (s *scope) declare(name string, b *binding) {
	s.declarations[name] = append(s.declarations[name], b)
}

// newUnknownBinding returns a binding with no known value. It counts as conditional.
func newUnknownBinding(identifier node) *binding {
	return &binding{target: identifier, statement: identifier, block: &identifier}
}

// bindUnknown binds each name in target to an unknown value.
func (s *scope) bindUnknown(target node) {
	for identifier := range s.walkTargets(target) {
		s.bind(identifier.Text(), newUnknownBinding(identifier))
	}
}

// bindCaptures binds the names directly in a match pattern. The walk visits nested patterns separately.
func (s *scope) bindCaptures(pattern node) {
	for _, part := range pattern.Parts() {
		if part.Kind() == "dotted_name" {
			part = part.First()
		}
		if part.Kind() == "identifier" {
			s.bindUnknown(part)
		}
	}
}

// walkTargets yields the identifiers that target assigns, and marks the container of a subscript as mutated.
func (s *scope) walkTargets(target node) iter.Seq[node] {
	return func(yield func(node) bool) {
		for pending := []node{target}; len(pending) > 0; pending = pending[1:] {
			n := pending[0]
			switch n.Kind() {
			case "identifier":
				if !yield(n) {
					return
				}
			case "subscript":
				s.statementScope.mutated[n.First().DottedName()] = true
			case "attribute": // assigns no name
			default:
				pending = append(pending, n.Parts()...)
			}
		}
	}
}
