package python

import (
	"iter"
	"slices"
	"sort"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser/python"
)

type node = python.Node

// sourceFile is a parsed module with its scopes. It does not change after [analyzeScopes] returns it.
type sourceFile struct {
	top *scope
	// scopes contains every scope but top, by the node that opens it.
	scopes map[node]*scope
	// definitions contains the scope of each class and function, by the position of its statement.
	definitions map[document.Position]*scope
}

// walk yields each node in source order, with the scope that contains it. All analyses of a module use it.
// The caller may add a node's scope to f.scopes when it receives that node.
func (f *sourceFile) walk() iter.Seq2[node, *scope] {
	return func(yield func(node, *scope) bool) {
		current := f.top
		for n := range f.top.node.Walk() {
			for !current.node.Contains(n) {
				current = current.parent
			}
			if !yield(n, current) {
				return
			}
			if opensScope(n) {
				current = f.scopes[n]
			}
		}
	}
}

func opensScope(n node) bool {
	switch n.Kind() {
	case "function_definition", "class_definition", "lambda",
		"list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		return true
	default:
		return false
	}
}

// scope records the names that a module, class, function, lambda or comprehension binds.
type scope struct {
	node, body node
	parent     *scope
	// statementScope is the nearest module, class or function: the scope itself, unless it is an expression.
	statementScope *scope
	depth          int
	parameters     []parameter
	// bindings contains what assigns or deletes each name, in source order.
	bindings map[string][]*binding
	// declarations contains what introduces each name, in source order: bindings other than del, and also parameters,
	// annotations without a value, and global and nonlocal statements.
	declarations map[string][]*binding

	// The remaining fields are set only in a statement scope.

	starImports []*binding
	// reboundElsewhere contains the names that a global or nonlocal statement lets another scope assign.
	reboundElsewhere map[string]bool
	// mutated contains the names whose list or dict is modified in place.
	mutated     map[string]bool
	returns     []node
	isGenerator bool
}

// binding is one assignment to a name. If expression, imported and defined are all nil, the value is unknown.
type binding struct {
	// target is the occurrence of the name.
	target node
	// statement must end before the value can be read.
	statement node
	// block is the enclosing block if the statement runs conditionally, and otherwise nil.
	block      *node
	expression *node
	imported   *importedName
	defined    *scope
}

// importedName is a module, or one of its members. The module of a relative import starts with dots.
type importedName struct{ module, member string }

func (s *scope) isClass() bool { return s.node.Kind() == "class_definition" }

func (s *scope) isFunction() bool { return s.node.Kind() == "function_definition" }

func (s *scope) isDecorated() bool { return s.node.Parent().Kind() == "decorated_definition" }

// binds reports whether name is a parameter of the scope, or is assigned in it.
func (s *scope) binds(name string) bool {
	return len(s.bindings[name]) > 0 || slices.ContainsFunc(s.parameters, func(p parameter) bool { return p.name == name })
}

// visibleScopes yields the scopes in which a name in s is looked up, innermost first.
// The names of a class are not visible from the scopes inside it.
func (s *scope) visibleScopes() iter.Seq[*scope] {
	return func(yield func(*scope) bool) {
		for current := s; current != nil; current = current.parent {
			if (current == s || !current.isClass()) && !yield(current) {
				return
			}
		}
	}
}

// findDeclaringScope returns the innermost visible scope that declares name, or nil.
func (s *scope) findDeclaringScope(name string) *scope {
	for visible := range s.visibleScopes() {
		if len(visible.declarations[name]) > 0 {
			return visible
		}
	}
	return nil
}

// findReachingBinding returns the last binding of name before use, or before the end of the scope if use is nil.
// isCertain is false if the name's value depends on control flow.
func (s *scope) findReachingBinding(name string, use *node) (last *binding, isCertain bool) {
	isConditional := false
	for _, b := range s.bindings[name] {
		isConditional = isConditional || b.block != nil
		if use == nil || b.statement.Precedes(*use) {
			last = b
		}
	}
	inSameBranch := last != nil && last.block != nil && use != nil && last.block.Contains(*use)
	return last, !s.reboundElsewhere[name] && (!isConditional || inSameBranch)
}

// findDeclaration returns the declaration that the identifier use, in s, refers to, or nil if that is ambiguous.
// Unlike findReachingBinding, it assumes that a name's only declaration runs even if it is conditional.
func (s *scope) findDeclaration(use node) *binding {
	declaring := s.findDeclaringScope(use.Text())
	if declaring == nil {
		return nil
	}
	declarations := declaring.declarations[use.Text()]
	count := len(declarations)
	if declaring == s {
		count = sort.Search(count, func(i int) bool { return !declarations[i].target.Precedes(use) })
	}
	if count == 0 {
		return nil
	}
	last := declarations[count-1]
	if len(declarations) > 1 && last.block != nil && !last.block.Contains(use) {
		return nil
	}
	return last
}
