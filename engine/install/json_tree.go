package install

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"slices"
	"strings"
)

// jsonNode is the location of a JSON value in the text of its file. An edit invalidates every node.
type jsonNode struct {
	key  string
	kind jsontext.Kind
	// keyStart is the offset of the key, or start if the value has no key.
	keyStart, start, end int
	children             []*jsonNode
	parent               *jsonNode
}

// parseJSON returns the root of the file's text, which must be valid JSON.
func (f *settingsFile) parseJSON() *jsonNode {
	return parseNode(jsontext.NewDecoder(strings.NewReader(f.text), jsontext.AllowInvalidUTF8(true)), f.text, nil)
}

// parseNode reads the next value from decoder, whose input is text.
func parseNode(decoder *jsontext.Decoder, text string, parent *jsonNode) *jsonNode {
	nextTokenOffset := func() int {
		return len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\r\n,:"))
	}
	node := &jsonNode{keyStart: nextTokenOffset(), parent: parent}
	if parent != nil && parent.kind == '{' {
		key, _ := decoder.ReadToken()
		node.key = key.String()
	}
	node.start = nextTokenOffset()
	token, _ := decoder.ReadToken()
	node.kind = token.Kind()
	if node.kind == '{' || node.kind == '[' {
		for kind := decoder.PeekKind(); kind != '}' && kind != ']' && kind != 0; kind = decoder.PeekKind() {
			node.children = append(node.children, parseNode(decoder, text, node))
		}
		_, _ = decoder.ReadToken()
	}
	node.end = int(decoder.InputOffset())
	return node
}

// member returns the child with key, or nil. n may be nil.
func (n *jsonNode) member(key string) *jsonNode {
	index := slices.IndexFunc(n.items(), func(child *jsonNode) bool { return child.key == key })
	if index < 0 {
		return nil
	}
	return n.children[index]
}

// items returns the children of n, which may be nil.
func (n *jsonNode) items() []*jsonNode {
	if n == nil {
		return nil
	}
	return n.children
}

// decodeNode returns the value of node, or the zero value if node is nil or has another type.
func decodeNode[T any](file *settingsFile, node *jsonNode) T {
	var value, zero T
	if node == nil || json.Unmarshal([]byte(file.text[node.start:node.end]), &value) != nil {
		return zero
	}
	return value
}

var containerNames = map[jsontext.Kind]string{'{': "an object", '[': "a list"}

// findContainer returns the object or array at keys, or nil if it is absent. It is an error if it is not of kind.
func (f *settingsFile) findContainer(kind jsontext.Kind, keys ...string) (*jsonNode, error) {
	var node *jsonNode
	if !f.isBlank() {
		node = f.parseJSON()
	}
	for depth := 0; node != nil; depth++ {
		expectedKind := jsontext.Kind('{')
		if depth == len(keys) {
			expectedKind = kind
		}
		if node.kind != expectedKind {
			line := 1 + strings.Count(f.text[:node.keyStart], "\n")
			keyPath := cmp.Or(strings.Join(keys[:depth], "."), "the whole file")
			return nil, fmt.Errorf("%s:%d: %s must be %s", f.name, line, keyPath, containerNames[expectedKind])
		}
		if depth == len(keys) {
			break
		}
		node = node.member(keys[depth])
	}
	return node, nil
}
