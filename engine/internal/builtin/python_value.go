package builtin

import (
	"path"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/analysis/python"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// pythonQuery is a constant folder that converts its values to and from terms.
type pythonQuery struct {
	*python.ConstantFolder
	workspaceDir string
}

func decodeLocation(term *ast.Term) document.Location {
	file, _ := terms.StringField(term, "path")
	line, _ := terms.IntField(term, "line")
	column, _ := terms.IntField(term, "column")
	return document.Location{Path: file, Position: document.NewPosition(line, column)}
}

// decodeReference returns the reference that term encodes, or an unknown value.
func (q pythonQuery) decodeReference(term *ast.Term) python.Value {
	definition := term.Get(ast.InternedTerm("definition"))
	if definition != nil {
		module, _ := terms.StringField(definition, "module")
		kind, _ := terms.StringField(definition, "kind")
		value := q.FindDefinition(module, decodeLocation(definition).Position)
		if kind != "module" && value.Kind == python.Reference {
			return value
		}
	} else if name, ok := terms.StringField(term, "name"); ok {
		return python.Value{Kind: python.Reference, Name: name, Location: decodeLocation(term)}
	}
	return python.Value{Kind: python.Unknown, Location: decodeLocation(term)}
}

func (q pythonQuery) encodeValue(value python.Value) *ast.Term {
	fields := [][2]*ast.Term{terms.Field("kind", string(value.Kind))}
	switch value.Kind {
	case python.Constant:
		fields = append(fields, terms.TermField("value", encodePythonLiteral(value.Literal)))
	case python.Sequence:
		fields = append(fields, terms.TermField("items", terms.ArrayOf(value.Items, q.encodeValue)))
	case python.Mapping:
		fields = append(fields, terms.TermField("keys", terms.ArrayOf(value.Items, q.encodeValue)))
	case python.Path:
		name, _ := value.RelativeTo(q.workspaceDir)
		fields = append(fields, terms.Field("value", name), terms.Field("relative", !path.IsAbs(value.Name)))
	case python.Reference:
		fields = append(fields, terms.Field("name", value.Name))
		if value.Definition != nil {
			fields = append(fields, terms.TermField("definition", encodePythonDefinition(value.Definition)))
		}
	case python.Call:
		fields = append(fields, q.encodeCallFields(value)...)
	case python.Missing:
		fields = append(fields, terms.Field("what", value.Name))
	case python.Unknown:
		fields = append(fields, terms.Field("unreadable", value.Unreadable))
	}
	return document.LocationTerm(value.Location, fields...)
}

func (q pythonQuery) encodeCallFields(call python.Value) [][2]*ast.Term {
	keywords := ast.NewObject()
	var repeated []*ast.Term
	for _, keyword := range call.Keywords {
		name := ast.StringTerm(keyword.Name)
		if keywords.Get(name) == nil {
			keywords.Insert(name, q.encodeValue(keyword.Value))
		} else {
			repeated = append(repeated, document.LocationTerm(keyword.Value.Location, terms.Field("name", keyword.Name)))
		}
	}
	return [][2]*ast.Term{
		terms.TermField(
			"callee",
			q.encodeValue(*call.Callee),
		),
		terms.TermField("args", terms.ArrayOf(call.Items, q.encodeValue)),
		terms.TermField(
			"keywords",
			ast.NewTerm(keywords),
		),
		terms.TermField("repeated", ast.ArrayTerm(repeated...)),
		terms.Field("partial", call.Partial),
	}
}

func encodePythonLiteral(literal any) *ast.Term {
	switch literal := literal.(type) {
	case string:
		return ast.StringTerm(literal)
	case bool:
		return ast.BooleanTerm(literal)
	case ast.Number:
		return ast.NewTerm(literal)
	default:
		return ast.NullTerm()
	}
}

func encodePythonDefinition(definition *python.Definition) *ast.Term {
	fields := [][2]*ast.Term{terms.Field("kind", definition.Kind), terms.Field("module", definition.Module)}
	if definition.Kind == "function" {
		signature := definition.Signature()
		fields = append(fields, terms.TermField("required", terms.ArrayOf(signature.Required, ast.StringTerm)),
			terms.Field("returns", signature.Returns), terms.Field("decorated", signature.Decorated))
	}
	return document.LocationTerm(definition.Location, fields...)
}

func encodePythonUse(use python.Use) *ast.Term {
	return document.LocationTerm(
		use.Location,
		terms.Field("text", use.Text),
		terms.TermField("keywords", terms.ArrayOf(use.Keywords, ast.StringTerm)),
		terms.Field("function", int(use.Function.Line)),
	)
}
