package builtin

import (
	"errors"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/yaml"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func documentFunctions() []Function {
	documentAndPointer := types.Args(types.Named("document", AnyObject), types.Named("pointer", AnyArray))
	return []Function{
		{
			Name: "document.parse",
			Description: "Parses a string as a document. On a syntax error it returns `{path, error}`, and the gate does not fail. " +
				"The options `path` and `line` locate the string in the file that contains it.",
			Parameters: types.Args(types.Named("text", types.S), types.Named("options", AnyObject)),
			Result:     AnyObject,
			Call:       parseDocument,
		},
		{
			Name: "document.place",
			Description: "Returns the location `{path, line, column}` of the value at `pointer`. " +
				"If that value is absent, it returns the location of its nearest ancestor.",
			Parameters: documentAndPointer, Result: AnyObject,
			Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
				doc, err := session.LookUpDocument(args[0])
				if err != nil {
					return nil, err
				}
				return document.LocationTerm(doc.Locate(terms.Items(args[1]))), nil
			},
		},
		{
			Name: "document.is_non_finite",
			Description: "Returns whether the value at `pointer` is an infinity or a NaN. " +
				"A dialect that allows such numbers passes them to rules as strings.",
			Parameters: documentAndPointer, Result: types.B,
			Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
				doc, err := session.LookUpDocument(args[0])
				if err != nil {
					return nil, err
				}
				return ast.InternedTerm(doc.IsNonFinite(terms.Items(args[1]))), nil
			},
		},
		{
			Name: "document.encode",
			Description: "Encodes a value as `json` or `yaml` with sorted keys. Parsing the result gives exactly the same value: " +
				"unlike `yaml.marshal`, it does not round numbers.",
			Parameters: types.Args(types.Named("value", types.A), types.Named("format", types.S)),
			Result:     types.S,
			Call:       encodeDocument,
		},
	}
}

func parseDocument(session *Session, args []*ast.Term) (*ast.Term, error) {
	options := parseOptions{Line: 1}
	if err := decodeOptions(args[1], &options); err != nil {
		return nil, err
	}
	if options.Format == "" {
		return nil, errors.New("the option format is required")
	}
	text := terms.String(args[0])
	root, readErr := parseText(session, text, options)
	if readErr != nil {
		return ErrorResult(session.redactReadError(readErr)), nil
	}
	parsed := snapshot.NewParsedAs(root, options.resolveFor(options.Path), options.Path)
	parsed.LineOffset = options.lineOffset()
	return session.RegisterDocument(parsed, []string{"parse", text, args[1].String()}), nil
}

// parseText parses text. An error has its position in the file that contains text.
func parseText(session *Session, text string, options parseOptions) (document.Node, *document.ReadError) {
	root, err := parser.Parse(document.NewText(text), options.resolveFor(options.Path), session.Snapshot.Limits)
	if err == nil {
		return root, nil
	}
	readErr := document.WithPath(options.Path, err)
	readErr.Line += options.lineOffset()
	session.Snapshot.RecordParseError(readErr.Location)
	return root, readErr
}

func encodeDocument(_ *Session, args []*ast.Term) (*ast.Term, error) {
	encoders := map[string]func(ast.Value) ([]byte, error){"json": terms.EncodeJSON, "yaml": yaml.Encode}
	format := terms.String(args[1])
	encode, ok := encoders[format]
	if !ok {
		return nil, message.NewUnknownNameError("format", format, slices.Sorted(maps.Keys(encoders)))
	}
	encoded, err := encode(args[0].Value)
	return ast.StringTerm(string(encoded)), err
}
