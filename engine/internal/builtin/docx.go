package builtin

import (
	"maps"
	"math"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/docx"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

func newDocxReader() Function {
	return newFileReader("docx.read",
		"Reads a [Word file](../users/input.md#word) as `{path, paragraphs, asides, fields, comments, revisions, "+
			"tracking, pictures, sections, sizes, properties}`.",
		docx.Read, buildDocxFields)
}

func buildDocxFields(doc *docx.Document) [][2]*ast.Term {
	paragraphs := document.NewParagraphList(doc.Paragraphs)
	return [][2]*ast.Term{
		terms.TermField("paragraphs", paragraphs.Term()),
		terms.TermField("asides", convertMarks(doc.Asides, "text")),
		terms.TermField("fields", convertMarks(doc.Fields, "name")),
		terms.TermField("comments", convertMarks(doc.Comments, "name")),
		terms.TermField("revisions", convertMarks(doc.Revisions, "name")),
		terms.Field("tracking", doc.Tracking),
		terms.TermField("pictures", terms.ArrayOf(doc.Pictures, func(picture docx.Picture) *ast.Term {
			return ast.ObjectTerm(terms.Field("line", picture.Line), terms.TermField("images", buildStringArray(picture.Images)))
		})),
		terms.TermField("sections", terms.ArrayOf(doc.Sections, func(section docx.Section) *ast.Term {
			var margins [][2]*ast.Term
			for side, margin := range section.Margins {
				margins = append(margins, newLengthField(side, margin))
			}
			return ast.ObjectTerm(terms.Field("line", section.Line), terms.TermField("margins", ast.ObjectTerm(margins...)))
		})),
		terms.TermField("sizes", terms.ArrayOf(slices.Sorted(maps.Keys(doc.Sizes)), func(size float64) *ast.Term {
			return ast.ObjectTerm(newLengthField("points", size), terms.Field("characters", doc.Sizes[size]))
		})),
		terms.TermField("properties", convertProperties(doc.Properties)),
	}
}

func convertProperties(properties []ooxml.Property) *ast.Term {
	return terms.ArrayOf(properties, func(property ooxml.Property) *ast.Term {
		return ast.ObjectTerm(terms.Field("name", property.Name), terms.Field("value", property.Value))
	})
}

func convertMarks(marks []docx.Mark, textKey string) *ast.Term {
	return terms.ArrayOf(marks, func(mark docx.Mark) *ast.Term {
		return ast.ObjectTerm(terms.Field("part", mark.Part), terms.Field("line", mark.Line), terms.Field(textKey, mark.Text))
	})
}

// newLengthField rounds length to two decimals, to remove the noise of unit conversion.
func newLengthField(key string, length float64) [2]*ast.Term {
	const hundredths = 100
	return terms.TermField(key, ast.FloatNumberTerm(math.Round(length*hundredths)/hundredths))
}
