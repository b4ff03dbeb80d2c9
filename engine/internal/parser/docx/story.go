package docx

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// storyReader reads a story, which is Word's term for a part that contains paragraphs.
type storyReader struct {
	*reader
	part           string
	hasBody        bool
	paragraphCount int
	// readBytes is the stack of open paragraphs. It has more than one inside a text box.
	open []*paragraph
	// fields is the stack of open fields.
	fields []field
	// asideDepth and contentsDepth are the depths of the elements that enclose an aside and a table of contents, or 0.
	asideDepth, contentsDepth int
	// choiceDepth is the depth of the mc:AlternateContent whose choice has been read.
	choiceDepth int
	// equation is the linear text of the open equation.
	equation strings.Builder
}

func (s *storyReader) startElement(path elementPath, element xml.StartElement) bool {
	name := path.name()
	switch {
	case name == "mc:Fallback", name == "mc:Choice" && s.choiceDepth == len(path)-1:
		return false
	case isFormatRevision(name):
		s.addMark(&s.Revisions, element.Name.Local)
		return false
	case path.hasSuffix("w:p"):
		s.beginParagraph(slices.Contains(path, "w:tc"))
	case path.hasSuffix("w:document", "w:body"):
		s.hasBody = true
	case len(s.open) > 0:
		s.handleParagraphChild(path, element)
	}
	s.startEquationElement(path)
	s.handleAnnotation(path, element)
	if s.part == bodyPart {
		s.handleLayout(path, element)
	}
	return true
}

// handleAnnotation handles comments, revisions, and the elements whose text is not running text.
func (s *storyReader) handleAnnotation(path elementPath, element xml.StartElement) {
	switch path.name() {
	case "w:comment", "w:commentReference":
		s.addMark(&s.Comments, element.Name.Local)
	case "w:ins", "w:moveTo":
		s.addMark(&s.Revisions, element.Name.Local)
	case "w:del", "w:moveFrom":
		s.addMark(&s.Revisions, element.Name.Local)
		s.beginAside(path, "")
	case "w:rt":
		s.beginAside(path, "")
	case "m:oMath", "w:object":
		s.beginAside(path, " ")
	case "w:docPartGallery":
		const belowSDT = 3 // w:sdt/w:sdtPr/w:docPartObj/w:docPartGallery
		if readVal(element) == "Table of Contents" && s.contentsDepth == 0 {
			s.contentsDepth = max(len(path)-belowSDT, 0)
		}
	}
}

func (s *storyReader) beginAside(path elementPath, placeholder string) {
	if s.asideDepth == 0 {
		s.writeText(placeholder)
		s.asideDepth = len(path)
	}
}

func (s *storyReader) handleLayout(path elementPath, element xml.StartElement) {
	switch name := path.name(); {
	case name == "w:sectPr":
		s.Sections = append(s.Sections, Section{Line: s.currentLine(), Margins: map[string]float64{}})
	case path.hasSuffix("w:sectPr", "w:pgMar"):
		for _, side := range []string{"top", "right", "bottom", "left"} {
			if margin, valid := parsePoints(ooxml.Attribute(element, side), twips); valid {
				s.Sections[len(s.Sections)-1].Margins[side] = margin * millimetres
			}
		}
	case s.asideDepth > 0:
	case name == "pic:pic":
		s.Pictures = append(s.Pictures, Picture{Line: s.currentLine()})
	case (name == "blip" || name == "svgBlip") && slices.Contains(path, "pic:pic"):
		picture := &s.Pictures[len(s.Pictures)-1]
		picture.Images = append(picture.Images, ooxml.Attribute(element, "embed"))
	}
}

func (s *storyReader) handleText(path elementPath, content []byte) {
	switch path.name() {
	case "w:t":
		s.writeText(string(content))
	case "w:instrText":
		s.appendFieldCode(string(content))
		s.writeAside(string(content))
	case "w:delText", "m:t", "t":
		s.writeAside(string(content))
	}
	if path.hasSuffix("m:t") || path.hasSuffix("m:r", "w:t") {
		s.writeEquationText(string(content))
	}
}

func (s *storyReader) endElement(path elementPath) {
	switch path.name() {
	case "w:p":
		s.endParagraph()
	case "m:oMath":
		s.endEquation(path)
	case "w:fldSimple":
		s.endField()
	case "mc:Choice":
		s.choiceDepth = len(path) - 1
	}
	for _, depth := range []*int{&s.asideDepth, &s.contentsDepth, &s.choiceDepth} {
		if *depth == len(path) {
			*depth = 0
		}
	}
}

func (s *storyReader) currentLine() int {
	switch {
	case s.part != bodyPart:
		return 1
	case len(s.open) > 0:
		return s.currentParagraph().Line
	default:
		return max(s.paragraphCount, 1)
	}
}

func (s *storyReader) addMark(marks *[]Mark, text string) {
	if strings.TrimSpace(text) != "" {
		*marks = append(*marks, Mark{Part: s.part, Line: s.currentLine(), Text: text})
	}
}
