package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	mdast "github.com/yuin/goldmark/v2/ast"
)

// write appends piece, which starts at offset, after a line break for each source line since the last piece.
func (c *paragraphCollector) write(piece string, offset int) {
	piece = strings.ReplaceAll(piece, "\n", " ")
	if c.text.Len() == 0 {
		piece = strings.TrimLeftFunc(piece, unicode.IsSpace)
	}
	if piece == "" {
		return
	}
	line := max(int(c.position(offset).Line), c.lastLine)
	if c.text.Len() == 0 {
		c.open.Line, c.lastLine = line, line
	}
	piece = strings.Repeat("\n", line-c.lastLine) + piece
	for i, part := range strings.Split(piece, string(simpleEquationMask)) {
		if i > 0 {
			c.writeSimpleEquation(offset)
		}
		c.appendText(part)
	}
	c.lastLine = line
}

// writeSimpleEquation appends the next simple equation at or after offset to the marked text.
func (c *paragraphCollector) writeSimpleEquation(offset int) {
	c.text.WriteByte(equationMask)
	for len(c.equations) > 0 && c.equations[0].offset < offset {
		c.equations = c.equations[1:]
	}
	if len(c.equations) > 0 {
		c.marked.WriteString(" " + c.equations[0].text)
		c.equations = c.equations[1:]
	}
}

// appendText appends piece, which has no source position, to the current paragraph.
func (c *paragraphCollector) appendText(piece string) {
	if piece != " " || c.text.Len() > 0 {
		c.text.WriteString(piece)
		c.marked.WriteString(piece)
	}
}

var maskedEquation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(string(equationMask) + "+") })

// endParagraph finishes the current paragraph, and drops it if it is blank or a table's delimiter row. The next
// paragraph inherits its flags.
func (c *paragraphCollector) endParagraph() {
	flush := func(raw *strings.Builder) string {
		defer raw.Reset()
		return strings.TrimRightFunc(maskedEquation().ReplaceAllString(raw.String(), " "), unicode.IsSpace)
	}
	c.open.Text, c.open.Marked = flush(&c.text), flush(&c.marked)
	if c.open.Marked != "" && (!c.open.Cell || strings.Trim(c.open.Marked, ":-") != "") {
		c.paragraphs = append(c.paragraphs, c.open)
	}
}

// markup matches a tag, a whole comment, or a whole element that contains no prose.
var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?is)<!--.*?(?:-->|$)|<(?:pre|script|style|math|svg)\b.*?(?:</(?:pre|script|style|math|svg)>|$)|</?[a-z!?][^<>]*>`,
	)
})

func (c *paragraphCollector) writeHTMLBlock(block *mdast.HTMLBlock) {
	lines := block.Value.Segments()
	start, stop := lines[0].Start, lines[len(lines)-1].Stop
	raw, offset := string(c.source[start:stop]), 0
	for _, span := range append(markup().FindAllStringIndex(raw, -1), []int{len(raw), len(raw)}) {
		for line := range strings.Lines(raw[offset:span[0]]) {
			c.write(unescape(strings.TrimSuffix(line, "\n")), start+offset)
			offset += len(line)
		}
		c.handleTag(raw[span[0]:span[1]])
		offset = span[1]
	}
}

func (c *paragraphCollector) handleTag(raw string) {
	words := strings.FieldsFunc(strings.ToLower(raw), func(r rune) bool { return strings.ContainsRune("</> \t\n", r) })
	if len(words) == 0 {
		return
	}
	name, opens := words[0], !strings.HasPrefix(raw, "</")
	isHeading := slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, name)
	switch {
	case name == "sup" && opens && c.text.Len() > 0:
		c.marked.WriteString("^")
	case name == "br", name == "img":
		c.appendText(" ")
	case name == "td", name == "th":
		c.endParagraph()
		c.open.Cell = opens
	case isHeading:
		c.endParagraph()
		c.open.Heading = opens
	case slices.Contains([]string{"p", "div", "li", "caption", "figcaption"}, name):
		c.endParagraph()
	}
}
