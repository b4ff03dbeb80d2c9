package builtin

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/pdf"
)

func newPDFReader() Function {
	return newFileReader(
		"pdf.read",
		"Reads a [PDF](../users/input.md#pdf) as `{path, locked, pages, properties}`.",
		pdf.Read,
		buildPDFFields,
	)
}

func buildPDFFields(doc *pdf.Document) [][2]*ast.Term {
	return [][2]*ast.Term{
		terms.Field("locked", doc.Locked),
		terms.TermField("pages", terms.ArrayOf(doc.Pages, func(page pdf.Page) *ast.Term {
			return ast.ObjectTerm(
				newLengthField("width", page.Width),
				newLengthField("height", page.Height),
				terms.Field("text", page.Text),
				terms.Field("garbled", page.Garbled),
				terms.TermField("annotations", terms.ArrayOf(page.Annotations, ast.StringTerm)),
			)
		})),
		terms.TermField("properties", terms.ArrayOf(slices.Sorted(maps.Keys(doc.Properties)), func(name string) *ast.Term {
			return ast.ObjectTerm(terms.Field("name", name), terms.Field("value", doc.Properties[name]))
		})),
	}
}
