package ucagent

import (
	"context"
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/yaml"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// defaultsFile is the [document.Node.File] of the default values.
const defaultsFile = 0

// Merger merges configuration files and their includes over the defaults.
type Merger struct {
	// Config is the merged configuration.
	Config document.Node
	// Paths contains the path of each [document.Node.File].
	Paths []string
	// Files contains each file before merging, in merge order.
	Files []document.Node
	// Events reports the includes, edits and keys that failed or do not have their apparent effect.
	Events []*ast.Term

	ctx  context.Context //nolint:containedctx // a Merger lasts for one builtin call
	snap *snapshot.Snapshot
	// isMerged has the real path of each visited file. The value is false while the file is being loaded.
	isMerged  map[string]bool
	expansion document.ExpansionCounter
	// environment provides the values for $(NAME: default).
	environment map[string]string
	// workingDir is searched for an include that is not next to the including file.
	workingDir string
	// lastEdits contains the location of the last edit of each list. The list itself keeps its original location.
	lastEdits map[listID]document.Location
}

// NewMerger returns a merger that starts from defaults. Default values are located at the start of defaultsPath.
func NewMerger(ctx context.Context, snap *snapshot.Snapshot, defaults document.Node, defaultsPath string) *Merger {
	return &Merger{
		Config: defaults, Paths: []string{defaultsFile: defaultsPath}, ctx: ctx, snap: snap, workingDir: ".",
		isMerged: map[string]bool{}, lastEdits: map[listID]document.Location{},
	}
}

func (m *Merger) addEvent(kind string, node *document.Node, details ...[2]*ast.Term) {
	m.Events = append(m.Events, document.LocationTerm(m.locateNode(node), append(details, terms.Field("kind", kind))...))
}

func (m *Merger) locateNode(node *document.Node) document.Location {
	return document.Location{Path: m.Paths[node.File], Position: node.Position}
}

// addSource adds name to Paths, and returns a function that sets it as a node's file.
func (m *Merger) addSource(name string) func(*document.Node) {
	index := int32(len(m.Paths)) //nolint:gosec // the limit on files is lower
	m.Paths = append(m.Paths, name)
	return func(node *document.Node) { node.File = index }
}

// MergeFile merges a file's includes, and then the file, over Config.
func (m *Merger) MergeFile(entry snapshot.Entry) *document.ReadError {
	m.isMerged[entry.Real] = false
	file, err := m.parseFile(entry.Real)
	if err != nil {
		return document.WithPath(entry.Real, err)
	}
	for _, include := range listIncludes(&file) {
		if readErr := m.mergeInclude(entry, &include); readErr != nil {
			return readErr
		}
	}
	if file.Kind == document.Mapping {
		if err := m.mergeMapping(&m.Config, &file, nil); err != nil {
			return document.WithPath(entry.Real, err)
		}
	}
	m.Files = append(m.Files, file)
	m.isMerged[entry.Real] = true
	return nil
}

func (m *Merger) parseFile(name string) (document.Node, error) {
	text, err := m.snap.ReadText(name, document.YAML)
	if err == nil {
		err = text.CheckEncoding(document.UTF8)
	}
	if err != nil {
		return document.Node{}, err
	}
	substituted := substituteEnvironment(text.Content, m.environment)
	setSource := m.addSource(name)
	setOrigin := func(node *document.Node) {
		setSource(node)
		node.Position = substituted.mapToOriginal(node.Position)
	}
	root, err := yaml.ParseDialect(substituted.text, document.Options{}, yaml.Dialect{
		Resolve: resolveScalar, KeepNonFinite: true,
		OnDuplicateKey: func(member document.Node) {
			setOrigin(&member)
			m.addEvent("repeated-key", &member, terms.Field("key", member.Key))
		},
	}, m.snap.Limits)
	if err != nil {
		readErr := document.WithPath(name, err)
		readErr.Position = substituted.mapToOriginal(readErr.Position)
		return root, readErr
	}
	if root.Kind == document.Null {
		root.Kind = document.Mapping
	}
	root = root.Clone() // aliases share nodes, and each position must be mapped only once
	root.Walk(setOrigin)
	return root, nil
}

// listIncludes returns the include entries that are non-blank strings. The file's schema reports any others.
func listIncludes(file *document.Node) (names []document.Node) {
	include := file.Member("include")
	if include == nil {
		return nil
	}
	items := []document.Node{*include}
	if include.Kind == document.List {
		items = include.Children
	}
	for _, item := range items {
		if item.Kind == document.String && strings.TrimSpace(item.Text) != "" {
			names = append(names, item)
		}
	}
	return names
}

func (m *Merger) mergeInclude(from snapshot.Entry, name *document.Node) *document.ReadError {
	entry := m.resolveInclude(path.Dir(from.Path), name.Text)
	if entry.Kind != snapshot.File {
		entry = m.resolveInclude(m.workingDir, name.Text)
	}
	isMerged, isVisited := m.isMerged[entry.Real]
	switch {
	case entry.Kind != snapshot.File:
		m.addEvent("include-not-found", name, terms.Field("name", name.Text))
	case !isVisited:
		return m.MergeFile(entry)
	case !isMerged:
		m.addEvent("include-cycle", name, terms.Field("name", name.Text))
	}
	return nil
}

func (m *Merger) resolveInclude(dir, name string) snapshot.Entry {
	if !path.IsAbs(name) {
		name = path.Join(dir, name)
	}
	return m.snap.Resolve(name)
}

// mergeMapping merges mapping into target, key by key. parentKeys is the path from Config to target.
func (m *Merger) mergeMapping(target, mapping *document.Node, parentKeys []string) error {
	indexes := buildKeyIndex(target)
	for i := range mapping.Children {
		member := &mapping.Children[i]
		if len(parentKeys) == 0 && member.Key == "include" {
			continue
		}
		if isEdit(target, member) {
			if err := m.applyEdit(target, member, parentKeys); err != nil {
				return err
			}
			if len(indexes) != len(target.Children) {
				indexes = buildKeyIndex(target)
			}
			continue
		}
		if len(parentKeys) == 0 && strings.Contains(member.Key, ".") {
			m.addEvent("literal-key", member, terms.Field("key", member.Key))
		}
		if _, exists := indexes[member.Key]; !exists {
			indexes[member.Key] = len(target.Children)
			target.Children = append(target.Children, document.Node{})
		}
		if err := m.mergeMember(&target.Children[indexes[member.Key]], member, append(parentKeys, member.Key)); err != nil {
			return err
		}
	}
	return m.ctx.Err()
}

// mergeMember merges member into old if it is a mapping, and otherwise replaces old.
func (m *Merger) mergeMember(old, member *document.Node, parentKeys []string) error {
	if member.Kind != document.Mapping {
		*old = member.Clone()
		return nil
	}
	oldChildren := old.Children
	if old.Kind != document.Mapping {
		oldChildren = nil
	}
	*old = *member
	old.Children = oldChildren
	return m.mergeMapping(old, member, parentKeys)
}

func buildKeyIndex(mapping *document.Node) map[string]int {
	indexes := make(map[string]int, len(mapping.Children))
	for i := range mapping.Children {
		indexes[mapping.Children[i].Key] = i
	}
	return indexes
}
