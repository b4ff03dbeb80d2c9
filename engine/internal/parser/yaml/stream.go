package yaml

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"sync"

	yaml3 "go.yaml.in/yaml/v3"
	"go.yaml.in/yaml/v4"
)

// loadDocuments yields each document of a stream, or an error for the first malformed one. Version 4 of the library
// follows the specification. If it fails, version 3 is tried, which also accepts what Kubernetes and PyYAML do, such
// as [cat, -].
func loadDocuments(content string) iter.Seq2[*yaml.Node, error] {
	return func(yield func(*yaml.Node, error) bool) {
		content = WithKnownVersion(content)
		loader, err := yaml.NewLoader(strings.NewReader(content))
		loadedCount := 0
		for err == nil {
			var parsed yaml.Node
			if err = loader.Load(&parsed); err == nil {
				loadedCount++
				if !yield(&parsed, nil) {
					return
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return
		}
		fallback := loadWithV3(content)
		if len(fallback) <= loadedCount {
			yield(nil, err)
			return
		}
		for _, parsed := range fallback[loadedCount:] {
			if !yield(parsed, nil) {
				return
			}
		}
	}
}

// loadWithV3 parses a stream with version 3 of the library. It returns nil if that fails.
func loadWithV3(content string) (documents []*yaml.Node) {
	decoder := yaml3.NewDecoder(strings.NewReader(content))
	for {
		var parsed yaml3.Node
		err := decoder.Decode(&parsed)
		if errors.Is(err, io.EOF) {
			return documents
		}
		converted, ok := convertV3Node(&parsed, map[*yaml3.Node]*yaml.Node{})
		if err != nil || !ok {
			return nil
		}
		documents = append(documents, converted)
	}
}

// convertV3Node converts a tree to version 4. ok is false for an alias to an earlier document, which version 3 wrongly
// accepts.
func convertV3Node(v3Node *yaml3.Node, anchors map[*yaml3.Node]*yaml.Node) (node *yaml.Node, ok bool) {
	node = &yaml.Node{
		Kind: yaml.Kind(v3Node.Kind), Style: yaml.Style(v3Node.Style), Tag: v3Node.Tag, Value: v3Node.Value,
		Anchor: v3Node.Anchor, Alias: anchors[v3Node.Alias], Line: v3Node.Line, Column: v3Node.Column,
	}
	if v3Node.Anchor != "" {
		anchors[v3Node] = node
	}
	for _, child := range v3Node.Content {
		converted, ok := convertV3Node(child, anchors)
		if !ok {
			return nil, false
		}
		node.Content = append(node.Content, converted)
	}
	return node, v3Node.Alias == nil || node.Alias != nil
}

// versionDirective matches a %YAML 1.2 line up to the "---" of its document. Without that marker
// the line may be part of a multi-line scalar.
var versionDirective = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2((?:[ \t]+#.*|[ \t]*)\n(?:(?:%.*|[ \t]*(?:#.*)?)\n)*---)`)
})

// WithKnownVersion relabels each "%YAML 1.2" directive as 1.1, which is the only version that the parser accepts
// though it reads the syntax of both. Positions do not change.
func WithKnownVersion(content string) string {
	if !strings.Contains(content, "%YAML") {
		return content
	}
	return versionDirective().ReplaceAllString(content, "${1}1${2}")
}
