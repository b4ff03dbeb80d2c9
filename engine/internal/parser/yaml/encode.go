package yaml

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// Encode encodes a Rego value as block YAML that parses to the same value. Keys and sets are sorted.
func Encode(value ast.Value) ([]byte, error) {
	return yaml.Dump(
		encodeValue(value),
		yaml.WithCompactSeqIndent(false),
		yaml.WithLineWidth(-1),
		yaml.WithQuotePreference(yaml.QuoteDouble),
	)
}

func encodeValue(value ast.Value) *yaml.Node {
	switch value := value.(type) {
	case ast.String:
		return encodeString(string(value))
	case ast.Object:
		node := &yaml.Node{Kind: yaml.MappingNode}
		value.Foreach(func(key, member *ast.Term) {
			node.Content = append(node.Content, encodeString(terms.KeyText(key)), encodeValue(member.Value))
		})
		return node
	case terms.Collection:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		value.Foreach(func(item *ast.Term) { node.Content = append(node.Content, encodeValue(item.Value)) })
		return node
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value.String()}
	}
}

// encodeString quotes a string that YAML 1.1 or 1.2 would resolve to another type. It also quotes a multi-line string,
// so that every scalar is on one line.
func encodeString(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
	coreKind, _ := resolveCore(text)
	yaml11Kind, _ := ResolveYAML11(text)
	isAmbiguous := coreKind != document.String || yaml11Kind != document.String || text == "<<"
	if isAmbiguous || strings.ContainsAny(text, "\n\u0085\u2028\u2029") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
