// Package python analyzes Python source without running it. Constant folding computes the values of expressions
// across imports, and usage analysis lists what one module defines, imports and calls. Both share one scope analysis.
package python

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Kind determines which fields of a [Value] are set.
type Kind string

// The kinds of value.
const (
	Unknown   Kind = "unknown"
	Constant  Kind = "constant"
	Sequence  Kind = "sequence"
	Mapping   Kind = "mapping"
	Path      Kind = "path"
	Reference Kind = "reference"
	Call      Kind = "call"
	Missing   Kind = "missing"
)

// Value is a folded expression.
type Value struct {
	Kind Kind
	document.Location

	// Unreadable is set on an unknown value that comes from a module in [ConstantFolder.ReadErrors].
	Unreadable bool
	// Literal is a constant: a string, a bool, a [ast.Number] or nil.
	Literal any
	// Name is a reference's qualified name, a path's text, or what is missing.
	Name string
	// FromFile is set on a path that was made from __file__.
	FromFile bool
	// Definition is set on a reference into the import roots.
	Definition *Definition

	Callee *Value
	// Items are those of a sequence, the keys of a mapping, or the positional arguments of a call.
	Items    []Value
	Keywords []Keyword
	// Partial is set if something unknown was unpacked into the items or keywords.
	Partial bool

	// size counts the nested values. A shared value counts each time that it occurs.
	size int
}

// Keyword is a keyword argument.
type Keyword struct {
	Name  string
	Value Value
}

// Definition is a module, class or function in the import roots.
type Definition struct {
	document.Location
	// Kind is module, class or function.
	Kind   string
	Module string

	scope *scope
	// outer is where the def or class statement ran.
	outer *frame
}

var unknown = Value{Kind: Unknown}

func newConstant(literal any) Value { return Value{Kind: Constant, Literal: literal} }

func newExternalReference(name string) Value { return Value{Kind: Reference, Name: name} }

func (v Value) asString() (string, bool) {
	text, ok := v.Literal.(string)
	return text, ok
}

func (v Value) asInteger() (int, bool) {
	number, _ := v.Literal.(ast.Number)
	return number.Int()
}

func (v Value) isDefinitionOf(kind string) bool {
	return v.Definition != nil && v.Definition.Kind == kind
}

// limitSize computes the size of v, and returns unknown if it exceeds the limit.
func limitSize(v Value) Value {
	v.size = 0
	for _, item := range v.Items {
		v.size += 1 + item.size
	}
	for _, keyword := range v.Keywords {
		v.size += 1 + keyword.Value.size
	}
	if v.size > limits.FoldSize {
		return unknown
	}
	return v
}

// extend unpacks other into the items. A value that cannot be unpacked becomes one unknown item.
func (v *Value) extend(other Value) {
	if other.Kind != Sequence || len(v.Items) > limits.FoldSize {
		other = Value{Items: []Value{{Kind: Unknown, Location: other.Location, Unreadable: other.Unreadable}}, Partial: true}
	}
	v.Items = append(v.Items, other.Items...)
	v.Partial = v.Partial || other.Partial
}
