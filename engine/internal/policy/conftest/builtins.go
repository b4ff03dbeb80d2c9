package conftest

import (
	"fmt"
	"path/filepath"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// Functions returns conftest's builtin that reads no file.
func Functions() []builtin.Function {
	return []builtin.Function{{
		Name:        "parse_config",
		Description: "Parses a text as `yaml`, `json` or `toml`, as conftest's does. Several YAML documents give a list.",
		Parameters:  types.Args(types.Named("format", types.S), types.Named("text", types.S)), Result: types.A,
		Call: func(session *builtin.Session, args []*ast.Term) (*ast.Term, error) {
			format := document.Format(terms.String(args[0]))
			if !parser.IsData(format) {
				return nil, fmt.Errorf("there is no reader for %q; use yaml, json or toml", format)
			}
			text := document.NewText(terms.String(args[1]))
			root, err := parser.Parse(text, ParseOptions(format), session.Snapshot.Limits)
			if err != nil {
				return nil, err
			}
			return convertRoot(root, format), nil
		},
	}}
}

// TestFunctions returns conftest's builtins that read files from beside the calling policy, which only a test may.
func TestFunctions() []builtin.Function {
	return []builtin.Function{{
		Name: "parse_config_file", Parameters: types.Args(types.Named("path", types.S)), Result: types.A,
		Call: func(session *builtin.Session, args []*ast.Term) (*ast.Term, error) {
			name := filepath.Join(filepath.Dir(session.Caller), terms.String(args[0]))
			root, err := readConfig(name)
			if err != nil {
				return nil, err
			}
			return convertRoot(root, parser.DetectFormat(name)), nil
		},
	}, {
		Name:       "parse_combined_config_files",
		Parameters: types.Args(types.Named("paths", builtin.AnyArray)), Result: types.A,
		Call: func(session *builtin.Session, args []*ast.Term) (*ast.Term, error) {
			names, err := terms.Strings(args[0])
			if err != nil {
				return nil, err
			}
			inputs := map[string][]document.Node{}
			for _, name := range names {
				name = filepath.Join(filepath.Dir(session.Caller), name)
				root, err := readConfig(name)
				if err != nil {
					return nil, err
				}
				inputs[name] = SplitInputs(root, parser.DetectFormat(name))
			}
			return CombineInputs(inputs), nil
		},
	}}
}

func readConfig(name string) (document.Node, error) {
	if !parser.IsData(parser.DetectFormat(name)) {
		return document.Node{}, fmt.Errorf("there is no reader for %s, which is not YAML, JSON or TOML", name)
	}
	root, _, err := readFile(name, ParseOptions(parser.DetectFormat(name)))
	return root, err
}

// convertRoot converts a parsed file as conftest does: a stream of one YAML document becomes that document.
func convertRoot(root document.Node, format document.Format) *ast.Term {
	switch {
	case format != document.YAML || len(root.Children) > 1:
		return root.Term()
	case len(root.Children) == 0:
		return ast.InternedNullTerm
	default:
		return root.Children[0].Term()
	}
}
