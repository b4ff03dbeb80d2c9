package install

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"slices"
	"strings"
)

// arrayEnd, as the last key for addValue, appends to an array.
const arrayEnd = ""

// addValue adds value at keys, and creates the containers that are missing.
func (f *settingsFile) addValue(value any, keys ...string) error {
	if f.isBlank() {
		f.text = "{}" + f.newline
	}
	container := f.parseJSON()
	for len(keys) > 1 && container.member(keys[0]) != nil {
		container = container.member(keys[0])
		keys = keys[1:]
	}
	for _, key := range slices.Backward(keys[1:]) {
		if key == arrayEnd {
			value = []any{value}
		} else {
			value = map[string]any{key: value}
		}
	}
	return f.appendChild(container, keys[0], value)
}

// appendChild adds value as the last child of container, with the indentation and line endings of the file.
func (f *settingsFile) appendChild(container *jsonNode, key string, value any) error {
	indentUnit := "  "
	if members := f.parseJSON().children; len(members) > 0 {
		indentUnit = cmp.Or(f.indentAt(members[0].keyStart), indentUnit)
	}
	containerIndent := f.indentAt(container.keyStart)
	indent := containerIndent + indentUnit
	before := f.text[:container.start+1]
	after := f.newline + containerIndent + f.text[container.end-1:]
	if len(container.children) > 0 {
		last := container.children[len(container.children)-1]
		before, after = f.text[:last.end]+",", f.text[last.end:]
		if strings.Contains(f.text[container.start:last.keyStart], "\n") {
			indent = f.indentAt(last.keyStart)
		}
	}
	encoded, err := json.Marshal(value,
		jsontext.WithIndentPrefix(indent), jsontext.WithIndent(indentUnit), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	if key != arrayEnd {
		encoded = fmt.Appendf(nil, "%q: %s", key, encoded)
	}
	f.text = before + strings.ReplaceAll("\n"+indent+string(encoded), "\n", f.newline) + after
	return nil
}

// indentAt returns the leading whitespace of the line that contains offset.
func (f *settingsFile) indentAt(offset int) string {
	line := f.text[strings.LastIndexByte(f.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// removeNode removes node, and each container below the root that becomes empty.
func (f *settingsFile) removeNode(node *jsonNode) {
	siblings := node.parent.children
	index := slices.Index(siblings, node)
	start, end := node.parent.start+1, node.parent.end-1
	switch {
	case index > 0:
		start, end = siblings[index-1].end, node.end
	case len(siblings) > 1:
		start, end = node.keyStart, siblings[1].keyStart
	case node.parent.parent != nil:
		f.removeNode(node.parent)
		return
	}
	f.text = f.text[:start] + f.text[end:]
}
