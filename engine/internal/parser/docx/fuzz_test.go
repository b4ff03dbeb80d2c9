package docx

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// FuzzRead changes the XML inside the zip, and requires that paragraphs have text, and come in the order of their lines.
func FuzzRead(f *testing.F) {
	const styleSheet = `<w:style w:styleId="2"><w:name w:val="heading 2"/><w:basedOn w:val="2"/><w:rPr><w:sz w:val="24"/></w:rPr></w:style>`
	f.Add(paragraphXML(styleXML("2"), runXML("a"), fieldStartXML("TOC"), fieldCharXML("separate"), runXML("b"),
		fieldCharXML("end"))+"<w:tbl><w:tr><w:tc>"+paragraphXML(runXML("c"))+"</w:tc></w:tr></w:tbl>", styleSheet)
	f.Add(paragraphXML("<w:ins>", runXML("a"), "</w:ins><m:oMath><m:r><m:t>x</m:t></m:r></m:oMath><w:r><w:txbxContent>",
		paragraphXML(runXML("b")),
		`</w:txbxContent><pic:pic><blip embed="png"/></pic:pic></w:r>`)+`<w:sectPr><w:pgMar w:top="1440" w:left="2cm"/></w:sectPr>`, styleSheet)
	f.Fuzz(func(t *testing.T, content, styleSheet string) {
		file, err := readBytes(buildDocx(t, content,
			map[string]string{"word/styles.xml": "<w:styles" + namespaces + styleSheet + "</w:styles>"}), limits.Default())
		if err != nil {
			return
		}
		isWrong := func(paragraph document.Paragraph) bool {
			return paragraph.Line < 1 || strings.TrimSpace(paragraph.Text) == ""
		}
		inOrder := func(a, b document.Paragraph) int { return a.Line - b.Line }
		if slices.ContainsFunc(file.Paragraphs, isWrong) || !slices.IsSortedFunc(file.Paragraphs, inOrder) {
			t.Errorf("%+v", file.Paragraphs)
		}
	})
}
