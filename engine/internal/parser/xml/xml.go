// Package xml parses XML into a document tree with positions.
package xml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

var encodingDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^<\?xml\s[^>]*?encoding\s*=\s*["']([-\w.]+)`)
})

// Parse returns the root element. An element is {name, attributes, text, children}.
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	content, err := text.DecodeDeclared(encodingDeclaration(), options.Encoding)
	if err != nil {
		return document.Node{}, err
	}
	decoder := xml.NewDecoder(strings.NewReader(content))
	// The text is already decoded, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	builder := treeBuilder{content: content, cursor: document.NewCursor(content), limits: lim}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			if builder.root.Kind == document.Null {
				return document.Node{}, builder.newSyntaxError(0, "there is no root element")
			}
			return builder.root, nil
		}
		if err != nil {
			return document.Node{}, builder.newSyntaxError(int(decoder.InputOffset()), formatCause(err))
		}
		if err := builder.handleToken(token, start); err != nil {
			return document.Node{}, err
		}
	}
}

func formatCause(err error) string {
	syntaxErr, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return strings.TrimPrefix(err.Error(), "xml: ")
	case strings.HasPrefix(syntaxErr.Msg, "unexpected EOF"):
		return "the text ends before the root element does"
	default:
		return syntaxErr.Msg
	}
}

// treeBuilder converts the decoder's tokens to nodes.
type treeBuilder struct {
	content string
	cursor  *document.Cursor
	limits  *limits.Limits
	open    []openElement
	root    document.Node
}

// openElement is an element whose end tag has not been read yet.
type openElement struct {
	at                   document.Position
	name                 string
	attributes, children []document.Node
	text                 []byte
}

func (b *treeBuilder) newSyntaxError(offset int, cause string) error {
	return document.NewSyntaxError("XML", b.content, b.cursor.Seek(offset), cause)
}

func (b *treeBuilder) handleToken(token xml.Token, offset int) error {
	const space = " \t\n"
	switch token := token.(type) {
	case xml.StartElement:
		return b.startElement(token, offset)
	case xml.EndElement:
		b.endElement()
	case xml.CharData:
		if len(b.open) > 0 {
			element := &b.open[len(b.open)-1]
			element.text = append(element.text, token...)
		} else if rest := bytes.TrimLeft(token, space); len(rest) > 0 {
			return b.newSyntaxError(offset+len(token)-len(rest), "text stands outside the root element")
		}
	}
	return nil
}

func (b *treeBuilder) startElement(tag xml.StartElement, offset int) error {
	if b.root.Kind != document.Null {
		return b.newSyntaxError(offset, "a second root element")
	}
	element := openElement{at: b.cursor.Seek(offset), name: tag.Name.Local}
	if len(b.open) >= b.limits.Nesting {
		return document.NewNestingError(element.at, b.limits)
	}
	var keys document.KeyIndex
	seen := make(map[xml.Name]bool)
	for _, attribute := range tag.Attr {
		name := attribute.Name
		if seen[name] {
			return b.newSyntaxError(offset, "the attribute "+message.Quote(name.Local)+" is repeated")
		}
		seen[name] = true
		// Attributes of different namespaces may share a local name. The one without a prefix wins, or else the first.
		value := document.NewMember(name.Local, document.NewString(element.at, attribute.Value))
		if i := keys.FindOrReserve(element.attributes, name.Local); i < 0 {
			element.attributes = append(element.attributes, value)
		} else if name.Space == "" {
			element.attributes[i] = value
		}
	}
	b.open = append(b.open, element)
	return nil
}

func (b *treeBuilder) endElement() {
	element := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	node := document.NewMapping(element.at,
		document.NewMember("name", document.NewString(element.at, element.name)),
		document.NewMember("attributes", document.NewMapping(element.at, element.attributes...)),
		document.NewMember("text", document.NewString(element.at, string(element.text))),
		document.NewMember("children", document.NewList(element.at, element.children)),
	)
	if len(b.open) == 0 {
		b.root = node
		return
	}
	parent := &b.open[len(b.open)-1]
	parent.children = append(parent.children, node)
}
