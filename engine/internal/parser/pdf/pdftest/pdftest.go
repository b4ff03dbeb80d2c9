// Package pdftest builds PDFs for tests.
package pdftest

import (
	"cmp"
	"fmt"
	"strings"
)

// File describes a PDF.
type File struct {
	Pages  []Page
	Author string
	// Creator is the author that only the XMP metadata names.
	Creator string
	// Locked makes it ask for a password.
	Locked bool
}

// Page is A4 unless it says otherwise.
type Page struct {
	// Text has "\n" between lines, in any script.
	Text          string
	Width, Height float64
	// Garbled sets it in a font that does not tell what its characters mean.
	Garbled bool
	// Commenter is the author of a comment on it.
	Commenter string
}

const (
	a4Width, a4Height = 595, 842
	font              = `<</Type/Font/Subtype/Type0/BaseFont/Test/Encoding/Identity-H%s/DescendantFonts[<</Type/Font/Subtype/CIDFontType2` +
		`/BaseFont/Test/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>`
	xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:format="application/pdf">` +
		`<dc:creator><rdf:Seq><rdf:li>%s</rdf:li></rdf:Seq></dc:creator></rdf:Description></rdf:RDF></x:xmpmeta>`
)

// Bytes returns the PDF.
func (f File) Bytes() []byte {
	// A character's code is its Unicode number.
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"",
		"<</Author(" + f.Author + ")>>",
		fmt.Sprintf(font, "/ToUnicode 6 0 R"),
		fmt.Sprintf(font, ""),
		"",
	}
	var kids, meanings strings.Builder
	for _, page := range f.Pages {
		for _, char := range page.Text {
			fmt.Fprintf(&meanings, "1 beginbfchar <%04x> <%04x> endbfchar\n", char, char)
		}
		objects = append(objects, formatStream(page.formatContent()), fmt.Sprintf(
			"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %g %g]/Resources<</Font<</false 4 0 R/true 5 0 R>>>>/Contents %d 0 R%s>>",
			cmp.Or(page.Width, a4Width), cmp.Or(page.Height, a4Height), len(objects)+1, page.formatAnnotations()))
		fmt.Fprintf(&kids, "%d 0 R ", len(objects))
	}
	objects[1], objects[5] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", len(f.Pages), &kids), formatStream(meanings.String())
	if f.Creator != "" {
		objects = append(objects, formatStream(fmt.Sprintf(xmp, f.Creator)))
		objects[0] = fmt.Sprintf("<</Type/Catalog/Pages 2 0 R/Metadata %d 0 R>>", len(objects))
	}
	file, xref := []byte("%PDF-1.4\n"), fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		xref = fmt.Appendf(xref, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	extraTrailer := ""
	if f.Author != "" {
		extraTrailer = "/Info 3 0 R"
	}
	if f.Locked {
		extraTrailer += fmt.Sprintf("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%064x>/U<%064x>>>", 1, 1)
	}
	return fmt.Appendf(
		file,
		"%strailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n",
		xref,
		len(objects)+1,
		extraTrailer,
		len(file),
	)
}

func (p Page) formatAnnotations() string {
	if p.Commenter == "" {
		return ""
	}
	return "/Annots[null<</Subtype/Text/Rect[0 0 9 9]/T(" + p.Commenter + ")/Contents(Why?)>>]"
}

func (p Page) formatContent() string {
	content := fmt.Appendf(nil, "BT /%t 6 Tf 20 500 Td", p.Garbled)
	for line := range strings.SplitSeq(p.Text, "\n") {
		content = append(content, " 0 -12 Td <"...)
		for _, char := range line {
			content = fmt.Appendf(content, "%04x", char)
		}
		content = append(content, "> Tj"...)
	}
	return string(content) + " ET"
}

func formatStream(content string) string {
	return fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content)
}
