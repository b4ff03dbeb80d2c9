package document

import (
	"slices"
	"strconv"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. Dates and times are strings.
const (
	Null Kind = iota
	Boolean
	Number
	String
	List
	Mapping
	// NonFinite is a YAML or TOML infinity or NaN, which Rego cannot represent.
	NonFinite
)

// Node is a value and its source position. Trees share subtrees, so clone a node before modifying it.
type Node struct {
	// Position is that of the key for a member of a mapping.
	Position
	Kind Kind
	// File indexes [Document.Files].
	File int32
	// Key is set on the members of a mapping.
	Key string
	// Text is the content of a string, or the JSON literal of a number or boolean.
	Text string
	// Children are the items of a list or the members of a mapping, in source order.
	Children []Node
}

// IndexOf returns the index of a mapping's member, or -1.
func (n *Node) IndexOf(key string) int {
	if n.Kind != Mapping {
		return -1
	}
	return slices.IndexFunc(n.Children, func(member Node) bool { return member.Key == key })
}

// Member returns a mapping's member, or nil.
func (n *Node) Member(key string) *Node {
	if i := n.IndexOf(key); i >= 0 {
		return &n.Children[i]
	}
	return nil
}

// Walk calls visit on n and on all its descendants, in pre-order.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for i := range n.Children {
		n.Children[i].Walk(visit)
	}
}

// Clone returns a deep copy of n.
func (n *Node) Clone() Node {
	clone := *n
	clone.Children = nil
	for i := range n.Children {
		clone.Children = append(clone.Children, n.Children[i].Clone())
	}
	return clone
}

// NewMember returns value as the member of a mapping, under key.
func NewMember(key string, value Node) Node {
	value.Key = key
	return value
}

// NewString returns a string node.
func NewString(at Position, text string) Node { return Node{Position: at, Kind: String, Text: text} }

// NewInteger returns a number node.
func NewInteger(at Position, value int) Node {
	return Node{Position: at, Kind: Number, Text: strconv.Itoa(value)}
}

// NewBoolean returns a boolean node.
func NewBoolean(at Position, value bool) Node {
	return Node{Position: at, Kind: Boolean, Text: strconv.FormatBool(value)}
}

// NewMapping returns a mapping node. Each member comes from [NewMember].
func NewMapping(at Position, members ...Node) Node {
	return Node{Position: at, Kind: Mapping, Children: members}
}

// NewList returns a list node.
func NewList(at Position, items []Node) Node { return Node{Position: at, Kind: List, Children: items} }

// NewStringList returns a list of string nodes that all have the position at.
func NewStringList(at Position, texts []string) Node {
	items := make([]Node, len(texts))
	for i, text := range texts {
		items[i] = NewString(at, text)
	}
	return NewList(at, items)
}

// maxLinearSearch is the member count from which a mapping gets a hash index.
const maxLinearSearch = 16

// KeyIndex finds the members of a mapping that is being built.
type KeyIndex map[string]int

// FindOrReserve returns the index of key in members. If key is absent it returns -1, and the caller must append the
// member.
func (k *KeyIndex) FindOrReserve(members []Node, key string) int {
	if len(members) < maxLinearSearch {
		return slices.IndexFunc(members, func(member Node) bool { return member.Key == key })
	}
	if *k == nil {
		*k = KeyIndex{}
		for i := range members {
			(*k)[members[i].Key] = i
		}
	}
	if i, ok := (*k)[key]; ok {
		return i
	}
	(*k)[key] = len(members)
	return -1
}
