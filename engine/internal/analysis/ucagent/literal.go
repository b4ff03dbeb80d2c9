package ucagent

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// parseOverrideValue parses the text after "=" in an override: as a quoted string, else as a Python literal, else as a plain
// string.
func parseOverrideValue(text string) document.Node {
	text = strings.TrimSpace(text)
	last := len(text) - 1
	if last > 0 && (text[0] == '"' || text[0] == '\'') && text[last] == text[0] {
		return document.Node{Kind: document.String, Text: text[1:last]}
	}
	parser := literalParser{rest: text}
	if value, ok := parser.parseValue(0); ok && parser.rest == "" {
		return value
	}
	return document.Node{Kind: document.String, Text: text}
}

// maxLiteralDepth is the nesting limit of Python's parser.
const maxLiteralDepth = 200

var (
	scalarPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[\w.+-]+)`)
	})
	integerPattern = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile(`^[+-]?(?:0+|[1-9][\d_]*|0[xXoObB]\w+)$`) },
	)
	floatPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[+-]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+)$`)
	})
)

// literalParser parses the Python literals that a configuration can contain.
type literalParser struct {
	rest string
}

func (p *literalParser) consume(token string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	return ok
}

func (p *literalParser) parseValue(depth int) (document.Node, bool) {
	switch {
	case depth > maxLiteralDepth:
		return document.Node{}, false
	case p.consume("["):
		return p.parseCollection(document.List, "]", depth)
	case p.consume("("):
		return p.parseCollection(document.List, ")", depth)
	case p.consume("{"):
		return p.parseCollection(document.Mapping, "}", depth)
	}
	token := scalarPattern().FindString(p.rest)
	p.rest = p.rest[len(token):]
	return parseScalar(token)
}

func (p *literalParser) parseCollection(kind document.Kind, closing string, depth int) (document.Node, bool) {
	node, hasComma := document.Node{Kind: kind}, true
	for !p.consume(closing) {
		item, ok := p.parseValue(depth + 1)
		if ok && kind == document.Mapping {
			item, ok = p.parseMember(item, depth)
		}
		if !ok || !hasComma {
			return node, false
		}
		duplicate := node.Member(item.Key)
		if duplicate != nil {
			*duplicate = item
		} else {
			node.Children = append(node.Children, item)
		}
		hasComma = p.consume(",")
	}
	if closing == ")" && len(node.Children) == 1 && !hasComma { // no tuple without a comma
		return node.Children[0], true
	}
	return node, true
}

func (p *literalParser) parseMember(key document.Node, depth int) (document.Node, bool) {
	if key.Kind == document.List || key.Kind == document.Mapping || !p.consume(":") {
		return key, false
	}
	value, ok := p.parseValue(depth + 1)
	value.Key = key.Text
	return value, ok
}

func parseScalar(token string) (document.Node, bool) {
	switch {
	case token == "None":
		return document.Node{Kind: document.Null}, true
	case token == "True" || token == "False":
		return document.Node{Kind: document.Boolean, Text: strings.ToLower(token)}, true
	case strings.HasPrefix(token, "'") || strings.HasPrefix(token, `"`):
		return document.Node{Kind: document.String, Text: decodeEscapes(token[1 : len(token)-1])}, true
	case integerPattern().MatchString(token):
		integer, ok := new(big.Int).SetString(token, 0)
		return document.Node{Kind: document.Number, Text: integer.String()}, ok
	case floatPattern().MatchString(token):
		number, err := strconv.ParseFloat(token, 64)
		text := strconv.FormatFloat(number, 'g', -1, 64)
		if number == math.Trunc(number) && !strings.Contains(text, "e") {
			text += ".0"
		}
		return document.Node{Kind: document.Number, Text: text}, err == nil
	}
	return document.Node{}, false
}

// decodeEscapes keeps the backslash of an unknown escape, as Python does.
func decodeEscapes(text string) string {
	var decoded strings.Builder
	for text != "" {
		quote := byte('"')
		if strings.HasPrefix(text, `\'`) || text[0] == '"' {
			quote = '\''
		}
		char, _, rest, err := strconv.UnquoteChar(text, quote)
		if err != nil {
			char, rest = rune(text[0]), text[1:]
		}
		decoded.WriteRune(char)
		text = rest
	}
	return decoded.String()
}
