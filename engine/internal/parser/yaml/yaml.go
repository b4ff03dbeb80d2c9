// Package yaml parses YAML into a document tree with positions and exact numbers, and encodes Rego values as YAML.
package yaml

import (
	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Dialect describes how a consumer of YAML interprets it.
type Dialect struct {
	Resolve Resolver
	// OnDuplicateKey, if set, is called for each duplicate key, and the last value wins. Otherwise a duplicate is an error.
	OnDuplicateKey func(member document.Node)
	// KeepNonFinite parses infinities and NaN as [document.NonFinite] nodes. Otherwise they are errors.
	KeepNonFinite bool
}

// Parse parses one YAML 1.2 document, or any number of documents if options.Stream is set.
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	if err := text.CheckEncoding(options.Encoding); err != nil {
		return document.Node{}, err
	}
	dialect := Dialect{Resolve: resolveCore}
	if options.ScalarsAsText {
		dialect.Resolve = resolveAsText
	}
	return ParseDialect(text.Content, options, dialect, lim)
}

// ParseDialect parses content in dialect. It skips empty documents, such as the one after a final "---".
func ParseDialect(content string, options document.Options, dialect Dialect, lim *limits.Limits) (document.Node, error) {
	builder := treeBuilder{dialect: dialect, limits: lim}
	var documents []document.Node
	for parsed, err := range loadDocuments(content) {
		if err != nil && (!options.SyntaxOnly || !isUnknownAlias(err)) {
			return document.Node{}, convertError(content, err, lim)
		}
		if options.SyntaxOnly || len(parsed.Content) == 0 || isEmptyDocument(parsed.Content[0]) {
			continue
		}
		root, err := builder.convertNode(parsed.Content[0], 0)
		if err != nil {
			return document.Node{}, err
		}
		documents = append(documents, root)
	}
	return document.FromStream(documents, options, "YAML document")
}

func isEmptyDocument(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style == 0 && node.Value == ""
}
