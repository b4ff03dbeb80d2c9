package conftest

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// ParseOptions returns the options that a file of inputs is read with.
func ParseOptions(format document.Format) document.Options {
	return document.Options{Format: format, Stream: format == document.YAML}
}

// CombineInputs returns the one input that contains those of all files: [{path, contents}], by path.
func CombineInputs(inputs map[string][]document.Node) *ast.Term {
	var combined []*ast.Term
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		for i := range inputs[name] {
			contents := terms.TermField("contents", inputs[name][i].Term())
			combined = append(combined, ast.ObjectTerm(terms.Field("path", name), contents))
		}
	}
	return ast.ArrayTerm(combined...)
}

// SplitInputs returns each input of a file: every document, or every item of one that is a list. An empty file is null.
func SplitInputs(root document.Node, format document.Format) (inputs []document.Node) {
	documents := []document.Node{root}
	if format == document.YAML {
		documents = root.Children
		if len(documents) == 0 {
			return []document.Node{{Position: document.Start}}
		}
	}
	for _, value := range documents {
		if value.Kind == document.List {
			inputs = append(inputs, value.Children...)
		} else {
			inputs = append(inputs, value)
		}
	}
	return inputs
}

// DecodeFinding reads one result of a rule: a string, or an object with msg. Its location is
// that of the input, unless _loc overrides it. resolvePath returns the workspace path of a file that _loc names.
func DecodeFinding(result *ast.Term, input document.Location, resolvePath func(file string) string) (pack.Finding, error) {
	if text, ok := result.Value.(ast.String); ok {
		return pack.Finding{Location: input, Message: string(text)}, nil
	}
	finding := pack.Finding{Location: input}
	var ok bool
	if finding.Message, ok = terms.StringField(result, "msg"); !ok {
		return finding, fmt.Errorf("it gives %s, where each result must be a string or an object with a string msg",
			message.FormatValue(result.Value))
	}
	finding.Fix, _ = terms.StringField(result, "fix")
	location := result.Get(ast.InternedTerm("_loc"))
	if location != nil {
		file, _ := terms.StringField(location, "file")
		if file != "" && path.Base(file) != path.Base(input.Path) {
			finding.Location = document.Location{Path: resolvePath(file), Position: document.Start}
		}
		line, _ := terms.IntField(location, "line")
		if line > 0 {
			finding.Position = document.NewPosition(line, 1)
		}
	}
	return finding, nil
}

// IsExcepted reports whether the value of the exception rule names a rule: ["x"] names deny_x, and [""] deny.
func IsExcepted(exceptions *ast.Term, rule *pack.Rule) (isExcepted bool) {
	_, suffix, _ := strings.Cut(path.Base(rule.ID), "_")
	if lists, ok := exceptions.Value.(ast.Set); ok {
		lists.Foreach(func(list *ast.Term) {
			names, _ := list.Value.(*ast.Array)
			isExcepted = isExcepted || (names != nil && names.Until(ast.StringTerm(suffix).Equal))
		})
	}
	return isExcepted
}
