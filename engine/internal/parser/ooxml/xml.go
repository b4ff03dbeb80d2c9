package ooxml

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// Walk calls visit for each XML token of part, which must be well formed and within the nesting limit. A token's bytes
// are valid only during the call. An error from visit ends the walk, and is reported as corruption unless it is a
// [*document.ReadError].
func (p *Package) Walk(part string, visit func(xml.Token) error) error {
	return p.Read(part, func(content io.Reader) error {
		decoder := xml.NewDecoder(bufio.NewReader(document.NewBOMReader(content)))
		// The format allows only UTF-8 and UTF-16, and the input is already decoded.
		decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
		depth, hasRoot := 0, false
		for {
			token, err := decoder.Token()
			switch token.(type) {
			case xml.StartElement:
				depth++
				hasRoot = true
			case xml.EndElement:
				depth--
			}
			switch {
			case errors.Is(err, io.EOF) && hasRoot:
				return nil
			case err != nil:
				return err
			case depth > p.limits.Nesting:
				return document.NewReadError(document.TooLarge, document.Start,
					"the part %q is nested more than %d levels deep (limit: nesting)", part, p.limits.Nesting)
			}
			if err := visit(token); err != nil {
				return err
			}
		}
	})
}

// Attribute returns the value of an element's attribute, whatever its namespace, or "".
func Attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name && attribute.Name.Space != "xmlns" {
			return attribute.Value
		}
	}
	return ""
}

func formatCause(err error) string {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF),
		errors.Is(err, io.ErrUnexpectedEOF),
		isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return "the content ends too soon"
	case isSyntax:
		return "the XML is not valid: " + syntax.Msg
	default:
		return strings.TrimPrefix(err.Error(), "zip: ")
	}
}
