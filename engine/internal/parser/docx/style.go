package docx

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// format is the formatting of a style, a paragraph or a run. An unset property has the zero value.
type format struct {
	// styleXML is the ID of the style that it inherits from.
	style              string
	outline, alignment string
	size               float64
	role               styleRole
}

type styleRole int

const (
	headingRole styleRole = iota + 1
	contentsRole
	codeRole
)

func (f *format) applyProperty(name string, element xml.StartElement) {
	switch name {
	case "w:pStyle", "w:rStyle", "w:basedOn":
		f.style = readVal(element)
	case "w:outlineLvl":
		f.outline = readVal(element)
	case "w:vertAlign":
		f.alignment = readVal(element)
	case "w:sz":
		if size, valid := parsePoints(readVal(element), halfPoints); valid {
			f.size = size
		}
	}
}

func (f format) inheritFrom(base format) format {
	return format{
		style: base.style, outline: cmp.Or(f.outline, base.outline), alignment: cmp.Or(f.alignment, base.alignment),
		size: cmp.Or(f.size, base.size), role: cmp.Or(f.role, base.role),
	}
}

func (f format) isHeading() bool {
	const bodyText = "9"
	return f.outline != bodyText && (f.outline != "" || f.role == headingRole)
}

var codeStyleNames = []string{"code", "codeblock", "sourcecode", "htmlpreformatted", "preformattedtext", "代码", "代码块"}

// detectRole classifies a style by its name, because its ID depends on the locale of the program that saved it.
func detectRole(name string) styleRole {
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	switch stem := strings.TrimRight(name, "123456789"); {
	case name == "title" || (stem != name && (stem == "heading" || stem == "标题")):
		return headingRole
	case name == "tableoffigures" || (stem != name && (stem == "toc" || stem == "contents" || stem == "目录")):
		return contentsRole
	case slices.Contains(codeStyleNames, stem):
		return codeRole
	default:
		return 0
	}
}

type styleSheet struct {
	byID     map[string]*format
	current  *format
	defaults format
	// defaultID is the id of the style of a paragraph that names none.
	defaultID string
}

func (s *styleSheet) startElement(path elementPath, element xml.StartElement) bool {
	switch {
	case path.hasSuffix("w:style"):
		s.current = new(format)
		if s.byID == nil {
			s.byID = map[string]*format{}
		}
		id := ooxml.Attribute(element, "styleId")
		s.byID[id] = s.current
		if ooxml.Attribute(element, "type") == "paragraph" &&
			slices.Contains([]string{"1", "true", "on"}, ooxml.Attribute(element, "default")) {
			s.defaultID = id
		}
	case path.hasSuffix("w:rPrDefault"):
		s.current = &s.defaults
	case path.hasSuffix("w:style", "w:name"):
		s.current.role = detectRole(readVal(element))
	case s.current != nil:
		s.current.applyProperty(path.name(), element)
	}
	return !isFormatRevision(path.name())
}

func (*styleSheet) handleText(elementPath, []byte) {}

func (s *styleSheet) endElement(path elementPath) {
	if path.hasSuffix("w:styles", "w:style") || path.hasSuffix("w:docDefaults", "w:rPrDefault") {
		s.current = nil
	}
}

// resolve returns f with the properties that it inherits from its styles.
func (s *styleSheet) resolve(f format) format {
	const maxStyleDepth = 32 // inheritance may be cyclic
	for range maxStyleDepth {
		if f.style == "" {
			break
		}
		base := s.byID[f.style]
		if base == nil {
			base = &format{role: detectRole(f.style)}
		}
		f = f.inheritFrom(*base)
	}
	return f
}

// isFormatRevision reports whether name is a tracked format change, whose content is the previous format.
func isFormatRevision(name string) bool {
	return strings.HasPrefix(name, "w:") && (strings.HasSuffix(name, "PrChange") || name == "w:tblPrExChange")
}
