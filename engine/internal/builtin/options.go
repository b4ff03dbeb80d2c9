package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// parserOptions are the options that all builtins which return a document accept.
type parserOptions struct {
	Format        document.Format   `json:"format"`
	Encoding      document.Encoding `json:"encoding"`
	Stream        bool              `json:"stream"`
	SyntaxOnly    bool              `json:"syntax_only"`
	ScalarsAsText bool              `json:"scalars_as_text"`
	Paragraphs    bool              `json:"paragraphs"`
	Depth         int               `json:"depth"`
	Opaque        bool              `json:"opaque"`
}

// resolveFor returns the options for the file at path. Its extension selects the default format.
func (o parserOptions) resolveFor(path string) document.Options {
	if o.Format == "" {
		o.Format = parser.DetectFormat(path)
	}
	return document.Options(o)
}

// readOptions are the options of workspace.read_with and workspace.read_all.
type readOptions struct {
	parserOptions
	// Optional returns a read error as data, without failing the gate.
	Optional bool `json:"optional"`
}

// parseOptions are the options of document.parse.
type parseOptions struct {
	parserOptions
	// Path and Line locate the text in the file that contains it.
	Path string `json:"path"`
	Line int    `json:"line"`
}

func (o parseOptions) lineOffset() int32 { return document.NewPosition(o.Line-1, 0).Line }

// decodeOptions decodes and validates an options object.
func decodeOptions[T readOptions | parseOptions](object *ast.Term, options *T) error {
	err := terms.Decode(object, options)
	if keyErr, ok := errors.AsType[*terms.UnknownKeyError](err); ok {
		return message.NewUnknownNameError("option", keyErr.Key, keyErr.KnownKeys)
	}
	typeErr, _ := errors.AsType[*terms.TypeError](err)
	valueErr := object.Value.(ast.Object).Iter(func(key, value *ast.Term) error {
		name := terms.KeyText(key)
		if (typeErr != nil && typeErr.Field == name) || !isValidOption(name, value.Value) {
			return fmt.Errorf("the option %q cannot be %s", name, message.FormatValue(value.Value))
		}
		return nil
	})
	return cmp.Or(valueErr, err)
}

// isValidOption checks the constraints that an option's Go type does not express.
func isValidOption(name string, value ast.Value) bool {
	text, _ := value.(ast.String)
	switch name {
	case "format":
		return slices.Contains(parser.Formats(), document.Format(text))
	case "encoding":
		return document.Encoding(text) == document.UTF8 || document.Encoding(text) == document.Lossy
	case "line", "depth":
		return ast.Compare(value, ast.Number("0")) > 0
	default:
		return value != ast.Null{}
	}
}
