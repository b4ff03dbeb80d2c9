package python

import (
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// frame contains the values of one execution of a scope.
type frame struct {
	module *module
	// scope is nil for a comprehension.
	scope *scope
	outer *frame
	// arguments contains the values of the parameters, or of a comprehension's variables.
	arguments map[string]Value
	values    map[*binding]Value
}

func newFrame(m *module, s *scope, outer *frame) *frame {
	fr := &frame{module: m, scope: s, outer: outer, arguments: map[string]Value{}, values: map[*binding]Value{}}
	if s != nil {
		for _, p := range s.parameters {
			fr.arguments[p.name] = unknown
		}
	}
	return fr
}

func (fr *frame) locate(n node) document.Location {
	return document.Location{Path: fr.module.file, Position: n.Position()}
}

// foldedBuiltins are the Python builtins that affect folding or ancestry.
var foldedBuiltins = []string{"tuple", "list", "str", "object"}

func (f *ConstantFolder) lookUpName(from *frame, n node) Value {
	name, use := n.Text(), &n
	mutated := false
	for fr := from; fr != nil; fr = fr.outer {
		if fr != from && fr.scope != nil && fr.scope.isClass() {
			continue
		}
		mutated = mutated || (fr.scope != nil && fr.scope.mutated[name])
		if value, isBound := f.lookUpInFrame(fr, name, use); isBound {
			return discardIfMutated(value, mutated)
		}
		// A function runs later, so it sees the final values of the enclosing scopes.
		if fr.scope != nil && fr.scope.isFunction() {
			if fr.scope.binds(name) {
				return unknown
			}
			use = nil
		}
	}
	return f.resolveUnboundName(from.module, name)
}

func (f *ConstantFolder) resolveUnboundName(m *module, name string) Value {
	starModules := f.listExternalStarImports(m)
	switch {
	case name == "__file__":
		return Value{Kind: Path, Name: f.sources.snap.AbsolutePath(m.file), FromFile: true}
	case slices.Contains(foldedBuiltins, name):
		return newExternalReference("builtins." + name)
	case len(starModules) == 1 && name[0] != '_':
		return f.foldAttribute(f.resolveModule(starModules[0]), name)
	default:
		return unknown
	}
}

func discardIfMutated(value Value, mutated bool) Value {
	if mutated && (value.Kind == Sequence || value.Kind == Mapping) {
		return unknown
	}
	return value
}

// lookUpInFrame returns the value of name at use, or at the end of the frame if use is nil, and whether the frame has
// bound it by then.
func (f *ConstantFolder) lookUpInFrame(fr *frame, name string, use *node) (Value, bool) {
	argument, isArgument := fr.arguments[name]
	if fr.scope == nil {
		return argument, isArgument
	}
	f.chargeForLength(len(fr.scope.bindings[name]) + len(fr.scope.starImports))
	last, isCertain := fr.scope.findReachingBinding(name, use)
	if !isCertain {
		return unknown, true
	}
	for _, star := range slices.Backward(fr.scope.starImports) {
		if (use != nil && !star.statement.Precedes(*use)) || (last != nil && star.statement.Precedes(last.statement)) {
			continue
		}
		value, isBound := f.lookUpStarImport(fr, star, name)
		if !isBound {
			continue
		}
		if star.block != nil {
			return unknown, true
		}
		return discardIfMutated(value, fr.scope.mutated[name]), true
	}
	if last == nil {
		return argument, isArgument
	}
	return discardIfMutated(f.foldBinding(fr, last), fr.scope.mutated[name]), true
}

func (f *ConstantFolder) foldBinding(fr *frame, b *binding) Value {
	value, seen := fr.values[b]
	if seen {
		return value
	}
	fr.values[b] = unknown // the result if the binding depends on itself
	switch {
	case b.expression != nil:
		value = f.fold(fr, *b.expression)
	case b.imported != nil:
		value = f.recurse(func() Value { return f.foldImport(fr, b) })
		if value.Path == "" {
			value.Location = fr.locate(b.statement)
		}
	case b.defined != nil:
		value = newDefinitionReference(fr, b.defined)
	default:
		value = unknown
	}
	fr.values[b] = value
	return value
}

// newDefinitionReference returns a reference to the class or function s, whose statement ran in fr.
func newDefinitionReference(fr *frame, s *scope) Value {
	definition := &Definition{Location: fr.locate(s.node), Kind: "function", Module: fr.module.name, scope: s, outer: fr}
	if s.isClass() {
		definition.Kind = "class"
	}
	return Value{
		Kind:       Reference,
		Location:   definition.Location,
		Name:       fr.module.name + "." + s.node.First().Text(),
		Definition: definition,
	}
}

func (d *Definition) newCallFrame() *frame { return newFrame(d.outer.module, d.scope, d.outer) }

func (f *ConstantFolder) foldAttribute(receiver Value, name string) Value {
	switch {
	case receiver.isDefinitionOf("module"):
		value, _ := f.lookUpMember(f.findModule(receiver.Name), name, nil)
		return value
	case receiver.Kind == Reference && receiver.Definition == nil:
		return f.resolveModule(receiver.Name + "." + name)
	case receiver.Kind == Path:
		return foldPathAttribute(receiver, name)
	default:
		return Value{Kind: Unknown, Unreadable: receiver.Unreadable}
	}
}
