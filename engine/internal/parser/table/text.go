package table

import (
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// TextSeparator follows each piece of text, so that a search cannot match across two pieces, even without white space.
const TextSeparator = "|\n"

// Text returns the sheets' names, cells, and printed headers and footers.
func (b *Book) Text() string {
	var text strings.Builder
	writePart := func(part string) {
		text.WriteString(part)
		text.WriteString(TextSeparator)
	}
	for _, sheet := range b.Sheets {
		writePart(sheet.Name)
		for _, c := range sheet.Cells {
			writePart(sheet.CellValue(c).String())
		}
		for _, headerFooter := range sheet.headerFooterTexts {
			writePart(headerFooter)
		}
	}
	return text.String()
}

// Extras is the content of a workbook outside its cells.
type Extras struct {
	// Text is that of comments, text boxes and charts.
	Text string
	// Properties has the document properties, the directory in which the file was saved, and the authors of comments.
	Properties []ooxml.Property
}

// ReadExtras reads the [Extras] of an xlsx file. Its error is a [*document.ReadError].
func ReadExtras(file *io.SectionReader, lim *limits.Limits) (Extras, error) {
	pkg, err := ooxml.Open("xlsx", file, lim)
	if err != nil {
		return Extras{}, err
	}
	reader := extrasReader{}
	if reader.properties, err = pkg.Properties(); err != nil {
		return Extras{}, err
	}
	for _, part := range pkg.Parts() {
		if path.Ext(part) != ".xml" || !mayHaveExtras(path.Base(part)) {
			continue
		}
		if err := pkg.Walk(part, reader.handleToken); err != nil {
			return Extras{}, err
		}
	}
	return Extras{reader.text.String(), reader.properties}, nil
}

func mayHaveExtras(name string) bool {
	for _, prefix := range []string{"workbook", "comment", "threadedcomment", "person", "drawing", "chart"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

type extrasReader struct {
	text       strings.Builder
	properties []ooxml.Property
	element    string
}

func (r *extrasReader) handleToken(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		r.element = token.Name.Local
		switch r.element {
		case "absPath":
			r.addProperty("folder", ooxml.Attribute(token, "url"))
		case "person":
			r.addProperty("author", ooxml.Attribute(token, "displayName"))
		case "fileSharing":
			r.addProperty("author", ooxml.Attribute(token, "userName"))
		}
	case xml.EndElement:
		r.element = ""
		if token.Name.Local == "p" || token.Name.Local == "text" {
			r.text.WriteString(TextSeparator)
		}
	case xml.CharData:
		switch r.element {
		case "author":
			r.addProperty("author", string(token))
		case "t", "text":
			r.text.Write(token)
		}
	}
	return nil
}

func (r *extrasReader) addProperty(name, value string) {
	value = strings.TrimSpace(value)
	if value != "" {
		r.properties = append(r.properties, ooxml.Property{Name: name, Value: value})
	}
}
