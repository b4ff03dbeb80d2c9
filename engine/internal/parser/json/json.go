// Package json parses JSON into a document tree with positions and exact numbers.
package json

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// treeBuilder converts the decoder's tokens to nodes.
type treeBuilder struct {
	content  string
	decoder  *jsontext.Decoder
	cursor   *document.Cursor
	limits   *limits.Limits
	maxDepth int
	// pending is a stack of the children of the open collections, so that each collection is allocated at its exact
	// size.
	pending []document.Node
}

// Parse parses one JSON value, or any number of values if options.Stream is set.
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	if err := text.CheckEncoding(options.Encoding); err != nil {
		return document.Node{}, err
	}
	content := text.Content
	if !options.Stream && !options.SyntaxOnly && strings.TrimSpace(content) == "" {
		return document.Node{}, document.NewSyntaxError("JSON", "", document.Start, "the file is empty")
	}
	// content is already valid UTF-8, so AllowInvalidUTF8 only permits escapes of lone surrogates, as JSON does.
	decoder := jsontext.NewDecoder(strings.NewReader(content),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(options.SyntaxOnly))
	builder := treeBuilder{
		content:  content,
		decoder:  decoder,
		cursor:   document.NewCursor(content),
		limits:   lim,
		maxDepth: options.Depth,
	}
	var values []document.Node
	for {
		var err error
		if options.SyntaxOnly {
			err = decoder.SkipValue()
		} else {
			var value document.Node
			if value, err = builder.parseValue(); err == nil {
				values = append(values, value)
			}
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return document.Node{}, builder.convertError(err)
		}
		if err != nil || (len(values) > 1 && !options.Stream) {
			return document.FromStream(values, options, "JSON value")
		}
	}
}

func (b *treeBuilder) parseValue() (document.Node, error) {
	kind := b.decoder.PeekKind()
	if (kind == '{' || kind == '[') && (b.maxDepth == 0 || b.decoder.StackDepth() < b.maxDepth) {
		return b.parseCollection(kind)
	}
	raw, err := b.decoder.ReadValue()
	if err != nil {
		return document.Node{}, err
	}
	end := int(b.decoder.InputOffset())
	start := end - len(raw)
	literal := b.content[start:end]
	at := b.cursor.Seek(start)
	switch raw.Kind() {
	case '{':
		return document.Node{Position: at, Kind: document.Mapping}, nil
	case '[':
		return document.NewList(at, nil), nil
	case 'n':
		return document.Node{Position: at}, nil
	case '0':
		return document.ParseNumber(at, literal, b.limits)
	case '"':
		if bytes.IndexByte(raw, '\\') < 0 {
			return document.NewString(at, literal[1:len(literal)-1]), nil
		}
		unquoted, _ := jsontext.AppendUnquote(nil, raw) // a lone surrogate becomes U+FFFD
		return document.NewString(at, string(unquoted)), nil
	default:
		return document.Node{Position: at, Kind: document.Boolean, Text: literal}, nil
	}
}

func (b *treeBuilder) parseCollection(opener jsontext.Kind) (document.Node, error) {
	if _, err := b.decoder.ReadToken(); err != nil {
		return document.Node{}, err
	}
	node := document.NewList(b.cursor.Seek(int(b.decoder.InputOffset())-1), nil)
	closer := jsontext.Kind(']')
	if opener == '{' {
		node.Kind, closer = document.Mapping, '}'
	}
	if b.decoder.StackDepth() > b.limits.Nesting {
		return document.Node{}, document.NewNestingError(node.Position, b.limits)
	}
	first := len(b.pending)
	for b.decoder.PeekKind() != closer {
		child, err := b.parseValue()
		if err == nil && node.Kind == document.Mapping {
			key := child
			child, err = b.parseValue()
			child.Key, child.Position = key.Text, key.Position
		}
		if err != nil {
			return document.Node{}, err
		}
		b.pending = append(b.pending, child)
	}
	node.Children = append(node.Children, b.pending[first:]...)
	b.pending = b.pending[:first]
	_, err := b.decoder.ReadToken()
	return node, err
}

// convertError converts a syntax error of the decoder to a [*document.ReadError]. Other errors are unchanged.
func (b *treeBuilder) convertError(err error) error {
	syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	at := b.cursor.Seek(int(syntaxErr.ByteOffset))
	rest := b.content[min(int(syntaxErr.ByteOffset), len(b.content)):]
	afterComma := strings.TrimSpace(strings.TrimPrefix(rest, ","))
	cause := syntaxErr.Err.Error()
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return document.NewDuplicateKeyError(at, syntaxErr.JSONPointer.LastToken())
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the text ends before the value does"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		cause = "JSON has no comments"
	case strings.HasPrefix(rest, ",") && strings.IndexAny(afterComma, "]}") == 0:
		cause = "a comma follows the last item"
	}
	return document.NewSyntaxError("JSON", b.content, at, cause)
}
