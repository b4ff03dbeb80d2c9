package docx

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// paragraph is a paragraph whose end tag has not been read yet.
type paragraph struct {
	document.Paragraph
	text, marked, aside strings.Builder
	format, run         format
	// isSuperscript is true if the text so far ends in superscript.
	isSuperscript bool
}

func (s *storyReader) currentParagraph() *paragraph { return s.open[len(s.open)-1] }

func (s *storyReader) beginParagraph(inCell bool) {
	s.paragraphCount++
	s.open = append(
		s.open,
		&paragraph{
			Line: s.paragraphCount, Cell: inCell,
			format: format{style: s.styleSheet.defaultID},
		},
	)
}

func (s *storyReader) handleParagraphChild(path elementPath, element xml.StartElement) {
	switch name := path.name(); {
	case path.hasSuffix("w:p", "w:pPr", name):
		s.currentParagraph().format.applyProperty(name, element)
	case path.hasSuffix("w:r", "w:rPr", name):
		s.currentParagraph().run.applyProperty(name, element)
	case name == "w:r":
		s.currentParagraph().run = format{}
	case name == "w:fldSimple":
		s.beginField()
		s.appendFieldCode(ooxml.Attribute(element, "instr"))
		s.endFieldCode()
	case path.hasSuffix("w:r", name):
		s.handleRunChild(name, element)
	}
}

func (s *storyReader) handleRunChild(name string, element xml.StartElement) {
	switch name {
	case "w:tab", "w:ptab":
		s.writeText("\t")
	case "w:br", "w:cr":
		s.writeText("\n")
	case "w:noBreakHyphen":
		s.writeText("-")
	case "w:sym":
		s.writeText(decodeSymbol(element))
	case "w:fldChar":
		switch ooxml.Attribute(element, "fldCharType") {
		case "begin":
			s.beginField()
		case "separate":
			s.endFieldCode()
		case "end":
			s.endField()
		}
	}
}

// decodeSymbol returns the character of a w:sym element if it can be part of a number, and otherwise a space.
func decodeSymbol(element xml.StartElement) string {
	const times = 0xb4
	char, _ := strconv.ParseUint(ooxml.Attribute(element, "char"), 16, 16) // 0 if it is invalid
	switch low := byte(char); {                                            //nolint:gosec // the high byte is 0xF0 or nothing
	case ooxml.Attribute(element, "font") != "Symbol":
		return " "
	case low == times:
		return "×"
	case strings.IndexByte("%+,-.0123456789", low) >= 0:
		return string(rune(low))
	default:
		return " "
	}
}

func (s *storyReader) writeText(text string) {
	if len(s.open) == 0 || text == "" {
		return
	}
	p, enclosingField := s.currentParagraph(), s.innermostField()
	block, run := s.styleSheet.resolve(p.format), s.styleSheet.resolve(p.run)
	if s.part != bodyPart || s.asideDepth > 0 || enclosingField.hidesText() || block.role == codeRole {
		s.writeAside(text)
		return
	}
	run = run.inheritFrom(block).inheritFrom(s.styleSheet.defaults)
	isSuperscript := run.alignment == "superscript"
	if isSuperscript && !p.isSuperscript {
		p.marked.WriteByte('^')
	}
	p.text.WriteString(text)
	p.marked.WriteString(text)
	p.isSuperscript, p.Heading = isSuperscript, block.isHeading()
	p.TOC = p.TOC || enclosingField.inContents || s.contentsDepth > 0 || block.role == contentsRole
	s.countCharacters(text, run.size)
}

func (s *storyReader) countCharacters(text string, size float64) {
	const defaultSize = 10
	count := 0
	for _, char := range text {
		if !unicode.IsSpace(char) {
			count++
		}
	}
	if count > 0 {
		s.Sizes[cmp.Or(size, defaultSize)] += count
	}
}

func (s *storyReader) writeAside(text string) {
	if len(s.open) > 0 {
		s.currentParagraph().aside.WriteString(text)
	}
}

func (s *storyReader) endParagraph() {
	p := s.currentParagraph()
	s.addMark(&s.Asides, p.aside.String())
	p.Text, p.Marked = p.text.String(), p.marked.String()
	if strings.TrimSpace(p.Marked) != "" {
		s.Paragraphs = append(s.Paragraphs, p.Paragraph)
	}
	s.open = s.open[:len(s.open)-1]
	for len(s.open) == 0 && s.innermostField().hidesText() { // an unterminated code must not hide later text
		s.endField()
	}
}
