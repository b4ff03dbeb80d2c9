package document

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// Term converts n to a Rego term.
func (n *Node) Term() *ast.Term { return ast.NewTerm(n.toValue()) }

func (n *Node) toValue() ast.Value {
	switch n.Kind {
	case Null:
		return ast.NullValue
	case Boolean:
		return ast.Boolean(n.Text == "true")
	case Number:
		return ast.Number(n.Text)
	case List:
		children := n.buildChildTerms()
		items := make([]*ast.Term, len(n.Children))
		for i := range children {
			items[i] = &children[i]
		}
		return ast.NewArray(items...)
	case Mapping:
		children := n.buildChildTerms()
		members := make([][2]*ast.Term, 0, 8)
		for i := range children {
			members = append(members, ast.Item(internKey(n.Children[i].Key), &children[i]))
		}
		return ast.NewObject(members...)
	default:
		return ast.String(n.Text)
	}
}

// buildChildTerms converts the children of n, with one allocation for all their terms.
func (n *Node) buildChildTerms() []ast.Term {
	children := make([]ast.Term, len(n.Children))
	for i := range children {
		children[i].Value = n.Children[i].toValue()
	}
	return children
}

// recentKeys caches the terms of mapping keys, which documents repeat. A hash collision costs only an allocation.
var (
	recentKeys [2048]atomic.Pointer[ast.Term]
	keySeed    = maphash.MakeSeed()
)

func internKey(key string) *ast.Term {
	const maxInternedBytes = 32
	if len(key) > maxInternedBytes {
		return ast.StringTerm(key)
	}
	slot := &recentKeys[maphash.String(keySeed, key)%uint64(len(recentKeys))]
	term := slot.Load()
	if term == nil || string(term.Value.(ast.String)) != key {
		term = ast.StringTerm(strings.Clone(key)) // a substring would retain the whole file
		slot.Store(term)
	}
	return term
}

// FromValue converts a Rego value to a tree in which every position is [Start].
func FromValue(value ast.Value) Node {
	switch value := value.(type) {
	case ast.String:
		return NewString(Start, string(value))
	case ast.Boolean:
		return NewBoolean(Start, bool(value))
	case ast.Number:
		return Node{Position: Start, Kind: Number, Text: string(value)}
	case ast.Object:
		node := NewMapping(Start)
		value.Foreach(func(key, child *ast.Term) {
			node.Children = append(node.Children, NewMember(terms.KeyText(key), FromValue(child.Value)))
		})
		return node
	case terms.Collection:
		node := NewList(Start, nil)
		value.Foreach(func(item *ast.Term) { node.Children = append(node.Children, FromValue(item.Value)) })
		return node
	default:
		return Node{Position: Start}
	}
}

// ReadErrorTerm returns {path, line, column, cause, message}.
func ReadErrorTerm(readErr *ReadError) *ast.Term {
	return LocationTerm(
		readErr.Location,
		terms.Field("cause", string(readErr.Cause)),
		terms.Field("message", readErr.Message),
	)
}

// LocationTerm returns {path, line, column} and any extra fields.
func LocationTerm(location Location, extra ...[2]*ast.Term) *ast.Term {
	return ast.ObjectTerm(append(extra,
		terms.Field("path", location.Path),
		terms.Field("line", int(location.Line)),
		terms.Field("column", int(location.Column)),
	)...)
}
