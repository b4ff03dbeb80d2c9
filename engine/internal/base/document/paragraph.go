package document

// Paragraph is a paragraph of running text from a Markdown, Word or plain text file.
type Paragraph struct {
	// Line is its first line. In a Word file it is the paragraph's number, counting empty paragraphs.
	Line int
	// Text is the concatenation of its runs, with a space for each equation and "\n" for each line break.
	Text string
	// Marked is Text with "^" before each superscript, and with the [SimplifyEquation] of each inline equation.
	Marked string
	// Heading, Cell and TOC are true in a heading, a table cell and a table of contents respectively.
	Heading, Cell, TOC bool
}

// NewParagraphList returns paragraphs as rules see them: [{line, text, marked, heading, cell, toc}].
func NewParagraphList(paragraphs []Paragraph) Node {
	items := make([]Node, len(paragraphs))
	for i, p := range paragraphs {
		at := NewPosition(p.Line, 1)
		items[i] = NewMapping(
			at,
			NewMember("line", NewInteger(at, p.Line)),
			NewMember("text", NewString(at, p.Text)),
			NewMember("marked", NewString(at, p.Marked)),
			NewMember("heading", NewBoolean(at, p.Heading)),
			NewMember("cell", NewBoolean(at, p.Cell)),
			NewMember("toc", NewBoolean(at, p.TOC)),
		)
	}
	return NewList(Start, items)
}
