package ucagent

import (
	"errors"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// SetOptions sets the environment variables and the working directory from {environment, folder}.
func (m *Merger) SetOptions(options document.Node) {
	dir := options.Member("folder")
	if dir != nil {
		m.workingDir = dir.Text
	}
	environment := options.Member("environment")
	if environment != nil {
		m.environment = map[string]string{}
		for _, variable := range environment.Children {
			m.environment[variable.Key] = variable.Text
		}
	}
}

// MergeSource merges {path}, {value} or the override {key, text} over Config. An error in the source's content is a
// [*document.ReadError].
func (m *Merger) MergeSource(layer string, source *ast.Term) error {
	if name, isFile := terms.StringField(source, "path"); isFile {
		entry := m.snap.Resolve(name)
		if m.isMerged[entry.Real] {
			return nil
		}
		if readErr := m.MergeFile(entry); readErr != nil {
			return readErr
		}
		return nil
	}
	name := "<" + layer + ">"
	apply, node := m.mergeMapping, document.Node{}
	value := source.Get(ast.InternedTerm("value"))
	if value != nil {
		node = document.FromValue(value.Value)
	} else if text, isOverride := terms.StringField(source, "text"); isOverride {
		apply, node = m.applyEdit, parseOverrideValue(text)
		node.Key, _ = terms.StringField(source, "key")
	} else {
		return errors.New("a source needs a path, a value, or a key and a text")
	}
	setSource := m.addSource(name)
	node.Walk(func(descendant *document.Node) {
		setSource(descendant)
		descendant.Position = document.Start
	})
	if err := apply(&m.Config, &node, nil); err != nil {
		return document.WithPath(name, err)
	}
	return nil
}

// listID distinguishes a list from a later replacement of it, and from an alias of it under other keys.
type listID struct {
	keys     string
	file     int32
	position document.Position
}

func newListID(list *document.Node, keys []string) listID {
	return listID{keys: strings.Join(keys, "\x00"), file: list.File, position: list.Position}
}

// recordEdit records edit as the last edit of the outermost list on its path.
func (m *Merger) recordEdit(node *document.Node, keys []string, steps []step, edit *document.Node) {
	for _, next := range steps {
		if node.Kind == document.List {
			break
		}
		node = node.Member(next.key)
		if node == nil {
			return
		}
		keys = append(keys, next.key)
	}
	if node.Kind == document.List {
		m.lastEdits[newListID(node, keys)] = m.locateNode(edit)
	}
}

// ListEditedLists returns {path, line, column, pointer} for the last edit of each list in Config.
func (m *Merger) ListEditedLists() []*ast.Term { return m.findEditedLists(&m.Config, nil) }

func (m *Merger) findEditedLists(node *document.Node, keys []string) (edited []*ast.Term) {
	if node.Kind == document.List {
		if location, ok := m.lastEdits[newListID(node, keys)]; ok {
			edited = append(
				edited,
				document.LocationTerm(location, terms.TermField("pointer", terms.ArrayOf(keys, ast.StringTerm))),
			)
		}
		return edited
	}
	for i := range node.Children {
		edited = append(edited, m.findEditedLists(&node.Children[i], append(keys, node.Children[i].Key))...)
	}
	return edited
}
