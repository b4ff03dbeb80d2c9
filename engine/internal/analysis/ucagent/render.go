package ucagent

import (
	"regexp"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

var placeholderPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\s*([^{}]+?)\s*\}`) })

// renderer substitutes placeholders in string values. It keeps those without a variable, which a checker fills in
// later.
type renderer struct {
	limits    *limits.Limits
	expansion document.ExpansionCounter
	variables map[string]*document.Node
}

// Render returns a copy of config with its placeholders substituted in two passes: from variables, and then from
// the configuration's template_overwrite merged with context. Its error is an exceeded limit.
func Render(
	config *document.Document, variables, context document.Node, lim *limits.Limits,
) (document.Node, *document.ReadError) {
	root := config.Root.Clone()
	r := &renderer{limits: lim}
	failed, err := r.renderPass(&root, variables.Children)
	if err == nil {
		var overwrites []document.Node
		member := root.Member("template_overwrite")
		if member != nil && member.Kind == document.Mapping {
			overwrites = member.Clone().Children
		}
		failed, err = r.renderPass(&root, append(overwrites, context.Children...))
	}
	if err != nil {
		return root, document.WithPath(config.Files[failed.File], err)
	}
	return root, nil
}

// renderPass substitutes each string once, so a placeholder in a variable's value is kept. Of two variables with the
// same name, the later wins. With an error, it returns the node that exceeded the limit.
func (r *renderer) renderPass(config *document.Node, variables []document.Node) (*document.Node, error) {
	r.variables = map[string]*document.Node{}
	for i := range variables {
		r.variables[variables[i].Key] = &variables[i]
	}
	return r.renderNode(config, 0)
}

func (r *renderer) renderNode(node *document.Node, depth int) (*document.Node, error) {
	if node.Kind == document.String && strings.Contains(node.Text, "{") {
		return node, r.renderString(node, depth)
	}
	for i := range node.Children {
		if failed, err := r.renderNode(&node.Children[i], depth+1); err != nil {
			return failed, err
		}
	}
	return node, nil
}

func (r *renderer) renderString(node *document.Node, depth int) error {
	var text strings.Builder
	copied := 0
	for _, match := range placeholderPattern().FindAllStringSubmatchIndex(node.Text, -1) {
		variable := r.variables[node.Text[match[2]:match[3]]]
		if variable == nil {
			continue
		}
		value := *variable
		value.Key, value.File, value.Position = node.Key, node.File, node.Position
		if err := r.expansion.Add(&value, depth, r.limits); err != nil {
			return err
		}
		if match[1]-match[0] == len(node.Text) { // a string that is only a placeholder takes the value's type
			*node = value.Clone()
			return nil
		}
		text.WriteString(node.Text[copied:match[0]] + formatPythonValue(&value))
		copied = match[1]
	}
	node.Text = text.String() + node.Text[copied:]
	return nil
}

func formatPythonValue(value *document.Node) string {
	switch value.Kind {
	case document.Null:
		return "None"
	case document.Boolean:
		return strings.ToUpper(value.Text[:1]) + value.Text[1:]
	case document.List, document.Mapping:
		return value.Term().String()
	default:
		return value.Text
	}
}
