package docx

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// elementPath lists the open elements from the root, each with the conventional prefix of its namespace.
type elementPath []string

// hasSuffix reports whether the path ends in these names.
func (p elementPath) hasSuffix(names ...string) bool {
	return len(p) >= len(names) && slices.Equal(p[len(p)-len(names):], names)
}

func (p elementPath) name() string { return p[len(p)-1] }

type visitor interface {
	// startElement reports whether to enter the element. If it does not, the element's content and end are skipped.
	startElement(path elementPath, element xml.StartElement) bool
	handleText(path elementPath, content []byte)
	endElement(path elementPath)
}

func (r *reader) walk(part string, target visitor) error {
	const deadlineCheckInterval = 4096
	var path elementPath
	skipDepth, tokenCount := 0, 0
	return r.file.Walk(part, func(token xml.Token) error {
		tokenCount++
		if tokenCount%deadlineCheckInterval == 0 && time.Now().After(r.deadline) {
			return document.NewTimeoutError(r.limits)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if skipDepth > 0 {
				skipDepth++
				break
			}
			path = append(path, lookupPrefix(token.Name.Space)+token.Name.Local)
			if !target.startElement(path, token) {
				path, skipDepth = path[:len(path)-1], 1
			}
		case xml.EndElement:
			if skipDepth > 0 {
				skipDepth--
			} else {
				target.endElement(path)
				path = path[:len(path)-1]
			}
		case xml.CharData:
			if skipDepth == 0 && len(path) > 0 {
				target.handleText(path, token)
			}
		}
		return nil
	})
}

// lookupPrefix returns the conventional prefix of a transitional or strict namespace, or "".
func lookupPrefix(namespace string) string {
	name := strings.TrimPrefix(
		strings.TrimPrefix(namespace, "http://schemas.openxmlformats.org/"),
		"http://purl.oclc.org/ooxml/",
	)
	switch name {
	case "wordprocessingml/2006/main", "wordprocessingml/main":
		return "w:"
	case "officeDocument/2006/math", "officeDocument/math":
		return "m:"
	case "drawingml/2006/picture", "drawingml/picture":
		return "pic:"
	case "markup-compatibility/2006":
		return "mc:"
	default:
		return ""
	}
}

func readVal(element xml.StartElement) string { return ooxml.Attribute(element, "val") }

// The number of each unit in one point.
const (
	twips       = 20
	halfPoints  = 2
	millimetres = 25.4 / 72
)

// parsePoints returns the absolute value of length in points. unit applies if length has no unit suffix.
func parsePoints(length string, unit float64) (float64, bool) {
	const picas, inches, centimetres, maxLength = 1.0 / 12, 1.0 / 72, millimetres / 10, 1e9
	digits := strings.TrimRight(length, "cimnpt")
	switch length[len(digits):] {
	case "mm":
		unit = millimetres
	case "cm":
		unit = centimetres
	case "in":
		unit = inches
	case "pt":
		unit = 1
	case "pc", "pi":
		unit = picas
	}
	number, err := strconv.ParseFloat(digits, 64)
	return math.Abs(number) / unit, err == nil && math.Abs(number) < maxLength
}
