package yaml

import (
	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// treeBuilder converts the library's nodes, and checks duplicate keys, recursive aliases and limits.
type treeBuilder struct {
	dialect Dialect
	limits  *limits.Limits
	// anchors maps each anchor to its converted value, or to nil while that is being converted.
	anchors   map[*yaml.Node]*document.Node
	expansion document.ExpansionCounter
}

func (b *treeBuilder) convertNode(node *yaml.Node, depth int) (document.Node, error) {
	if node.Anchor == "" {
		return b.convertValue(node, depth)
	}
	if b.anchors == nil {
		b.anchors = map[*yaml.Node]*document.Node{}
	}
	b.anchors[node] = nil
	value, err := b.convertValue(node, depth)
	b.anchors[node] = &value
	return value, err
}

func (b *treeBuilder) convertValue(node *yaml.Node, depth int) (document.Node, error) {
	at := document.NewPosition(node.Line, node.Column)
	switch {
	case node.Kind == yaml.ScalarNode:
		return b.convertScalar(node, at)
	case node.Kind == yaml.AliasNode:
		return b.convertAlias(node, at, depth)
	case depth >= b.limits.Nesting:
		return document.Node{}, document.NewNestingError(at, b.limits)
	case node.Kind == yaml.MappingNode:
		return b.convertMapping(node, at, depth)
	}
	items := make([]document.Node, len(node.Content))
	for i, item := range node.Content {
		var err error
		if items[i], err = b.convertNode(item, depth+1); err != nil {
			return document.Node{}, err
		}
	}
	return document.NewList(at, items), nil
}

func (b *treeBuilder) convertScalar(node *yaml.Node, at document.Position) (document.Node, error) {
	typedByTag := node.Style&yaml.TaggedStyle != 0 &&
		(node.Tag == "!!int" || node.Tag == "!!float" || node.Tag == "!!bool" || node.Tag == "!!null")
	if node.Style != 0 && !typedByTag {
		return document.NewString(at, node.Value), nil
	}
	kind, text := b.dialect.Resolve(node.Value)
	switch {
	case kind == document.Number:
		number, err := document.ParseNumber(at, text, b.limits)
		if err != nil && !typedByTag { // beyond the number limits, such as the commit hash 482e7315
			return document.NewString(at, node.Value), nil
		}
		return number, err
	case kind == document.NonFinite && !b.dialect.KeepNonFinite:
		return document.Node{}, document.NewNonFiniteError(at, text)
	default:
		return document.Node{Position: at, Kind: kind, Text: text}, nil
	}
}

func (b *treeBuilder) convertAlias(node *yaml.Node, at document.Position, depth int) (document.Node, error) {
	target, seen := b.anchors[node.Alias]
	if seen && target == nil {
		return document.Node{}, document.NewReadError(document.Unreadable, at,
			"the alias *%s is inside the value that it stands for", message.Truncate(node.Value))
	}
	if !seen { // the anchor is on a key
		if _, err := b.convertNode(node.Alias, depth); err != nil {
			return document.Node{}, err
		}
		target = b.anchors[node.Alias]
	}
	value := *target
	value.Position = at
	return value, b.expansion.Add(&value, depth, b.limits)
}

func (b *treeBuilder) convertMapping(node *yaml.Node, at document.Position, depth int) (document.Node, error) {
	members := make([]document.Node, 0, len(node.Content)/2)
	var merged []document.Node
	var index document.KeyIndex
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		keyAt := document.NewPosition(key.Line, key.Column)
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode {
			return document.Node{}, document.NewReadError(document.Unreadable, keyAt,
				"a key is a list or a mapping; quote it if it is text")
		}
		value, err := b.convertNode(node.Content[i+1], depth+1)
		if err != nil {
			return document.Node{}, err
		}
		value.Key, value.Position = key.Value, keyAt
		if key.Value == "<<" && key.Style == 0 {
			if merged, err = appendMerged(merged, value); err != nil {
				return document.Node{}, err
			}
			continue
		}
		first := index.FindOrReserve(members, key.Value)
		switch {
		case first < 0:
			members = append(members, value)
		case b.dialect.OnDuplicateKey == nil:
			return document.Node{}, document.NewDuplicateKeyError(keyAt, key.Value)
		default:
			b.dialect.OnDuplicateKey(value)
			members[first] = value
		}
	}
	// A mapping's own keys take precedence over merged keys, and earlier merges over later ones.
	for _, inherited := range merged {
		if index.FindOrReserve(members, inherited.Key) < 0 {
			members = append(members, inherited)
		}
	}
	return document.NewMapping(at, members...), nil
}

func appendMerged(merged []document.Node, value document.Node) ([]document.Node, error) {
	sources := []document.Node{value}
	if value.Kind == document.List {
		sources = value.Children
	}
	for _, source := range sources {
		if source.Kind != document.Mapping {
			return nil, document.NewReadError(document.Unreadable, value.Position,
				"the merge key << needs a mapping or a list of mappings")
		}
		merged = append(merged, source.Children...)
	}
	return merged, nil
}
