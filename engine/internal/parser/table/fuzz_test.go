package table

import (
	"testing"
	"unicode/utf8"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// FuzzXLSX changes the XML inside the zip, and requires that each cell of a book that is read is found at its address.
func FuzzXLSX(f *testing.F) {
	f.Add(`<row r="3"><c t="s"><v>0</v></c><c r="C3"><f>1+2</f><v>3</v></c></row><row r="1"><c t="inlineStr"><is><t>a_x000D_</t></is></c>
		<c t="b"><v>1</v></c></row></x:sheetData><mergeCells><mergeCell ref="A1:B2"/></mergeCells><x:sheetData>`,
		`<si><r><t>浮</t></r><rPh><t>fu</t></rPh></si><si><t>&amp;<![CDATA[ 1 ]]></t></si>`)
	f.Fuzz(func(t *testing.T, rows, sharedStrings string) {
		book, err := Read("a.xlsx",
			newSectionReader(buildWorkbook(t, rows, map[string]string{"xl/s.xml": "<sst>" + sharedStrings + "</sst>"})),
			limits.Default())
		if err != nil {
			return
		}
		if !utf8.ValidString(book.Text()) {
			t.Errorf("%q is not UTF-8", book.Text())
		}
		sheet := book.Sheets[0]
		for _, c := range sheet.Cells {
			if got := sheet.At(c.Row, c.Column); got.exactKey() != sheet.CellValue(c).exactKey() {
				t.Errorf("%s is %s in %s", FormatAddress(c.Row, c.Column), got, formatBook(book, nil))
			}
		}
		if view := sheet.View(DefaultLayout()); len(view.Names()) != len(view.CountBlanks()) {
			t.Errorf("%d names for %d columns", len(view.Names()), len(view.CountBlanks()))
		}
	})
}
