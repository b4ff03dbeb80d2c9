// Package toml parses TOML into a document tree with positions and exact numbers.
package toml

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// treeBuilder builds a tree from the parser's expressions. The library's own
// decoder drops positions, and finds repeated keys in quadratic time.
type treeBuilder struct {
	parser unstable.Parser
	cursor *document.Cursor
	limits *limits.Limits
}

// Parse parses a TOML document. Dates and times become strings.
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	if err := text.CheckEncoding(options.Encoding); err != nil {
		return document.Node{}, err
	}
	content := text.Content
	builder := &treeBuilder{cursor: document.NewCursor(content), limits: lim}
	builder.parser.Reset([]byte(content))
	root := &tableEntry{node: document.NewMapping(document.Start), origin: byHeader}
	current := root
	for builder.parser.NextExpression() {
		var err error
		expression := builder.parser.Expression()
		if expression.Kind == unstable.KeyValue {
			err = builder.assignPair(current, expression)
		} else {
			current, err = root.openTable(builder.parseKeys(expression), expression.Kind == unstable.ArrayTable, lim)
		}
		if err != nil {
			return document.Node{}, err
		}
	}
	if err := builder.parser.Error(); err != nil {
		return document.Node{}, builder.convertError(err)
	}
	return root.buildNode(), nil
}

func (b *treeBuilder) convertError(err error) *document.ReadError {
	at := b.cursor.Position
	if parserErr, ok := errors.AsType[*unstable.ParserError](err); ok {
		at = b.cursor.Seek(cap(b.parser.Data()) - cap(parserErr.Highlight))
	}
	if strings.Contains(err.Error(), "nested more than") {
		return document.NewNestingError(at, b.limits)
	}
	return document.NewSyntaxError("TOML", b.cursor.Content, at, err.Error())
}

// parseKeys returns the parts of a dotted key, as nodes with a key and a position.
func (b *treeBuilder) parseKeys(expression *unstable.Node) []document.Node {
	var keys []document.Node
	for parts := expression.Key(); parts.Next(); {
		part := parts.Node()
		keys = append(keys, document.Node{Key: string(part.Data), Position: b.cursor.Seek(int(part.Raw.Offset))})
	}
	return keys
}

func (b *treeBuilder) assignPair(table *tableEntry, pair *unstable.Node) error {
	entry, err := table.defineKey(b.parseKeys(pair), b.limits)
	if err != nil {
		return err
	}
	value, err := b.parseValue(pair.Value(), entry.depth)
	value.Key, value.Position = entry.node.Key, entry.node.Position
	entry.node = value
	return err
}

func (b *treeBuilder) parseValue(value *unstable.Node, depth int) (document.Node, error) {
	at := b.cursor.Seek(max(int(value.Raw.Offset), b.cursor.Offset))
	switch {
	case value.Kind != unstable.Array && value.Kind != unstable.InlineTable:
		return b.parseScalar(value, at)
	case depth >= b.limits.Nesting:
		return document.Node{}, document.NewNestingError(at, b.limits)
	case value.Kind == unstable.InlineTable:
		table := &tableEntry{node: document.NewMapping(at), depth: depth}
		for pairs := value.Children(); pairs.Next(); {
			if err := b.assignPair(table, pairs.Node()); err != nil {
				return document.Node{}, err
			}
		}
		return table.buildNode(), nil
	}
	list := document.NewList(at, nil)
	for items := value.Children(); items.Next(); {
		item, err := b.parseValue(items.Node(), depth+1)
		if err != nil {
			return document.Node{}, err
		}
		list.Children = append(list.Children, item)
		list.Position = list.Children[0].Position // the parser does not report the bracket's position
	}
	return list, nil
}

func (b *treeBuilder) parseScalar(value *unstable.Node, at document.Position) (document.Node, error) {
	literal := string(value.Data)
	switch {
	case value.Kind == unstable.String:
		return document.NewString(at, literal), nil
	case value.Kind == unstable.Bool:
		return document.NewBoolean(at, literal == "true"), nil
	case strings.HasSuffix(literal, "inf") || strings.HasSuffix(literal, "nan"):
		return document.Node{}, document.NewNonFiniteError(at, literal)
	}
	// The parser only tokenizes numbers and dates, so the decoder validates them.
	var decoded struct{ V any }
	if err := toml.Unmarshal([]byte("V="+literal), &decoded); err != nil {
		return document.Node{}, document.NewSyntaxError("TOML", b.cursor.Content, at, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if value.Kind == unstable.Integer || value.Kind == unstable.Float {
		return document.ParseNumber(at, literal, b.limits)
	}
	return document.NewString(at, literal), nil
}
