package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	mdast "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// paragraphParser includes emphasis, so that the parts of a word or a number are joined. Tables are detected from
// their lines, because goldmark's table extension would slow every start-up.
var paragraphParser = sync.OnceValue(func() parser.Parser {
	return newParser(parser.NewParagraphParser(), util.Prioritized(parser.NewEmphasisParser(), 500))
})

var delimiterRow = sync.OnceValue(
	func() *regexp.Regexp { return regexp.MustCompile(`^[\s|:]*(?:-+[\s:]*\||\|[\s:]*-)[\s|:-]*$`) },
)

// parseParagraphs returns {paragraphs}: the running text of the rendered document.
func parseParagraphs(content string, lim *limits.Limits) (document.Node, error) {
	collector := paragraphCollector{cursor: document.NewCursor(content)}
	if err := collector.collect(content, lim); err != nil {
		return document.Node{}, err
	}
	return collector.buildResult(), nil
}

// SplitPlainParagraphs returns {paragraphs} for plain text, in which each line is a paragraph.
func SplitPlainParagraphs(content string) document.Node {
	collector := paragraphCollector{cursor: document.NewCursor(content)}
	collector.source, collector.equations = maskEquations(content, nil)
	offset := 0
	for line := range strings.Lines(string(collector.source)) {
		collector.write(line, offset)
		collector.endParagraph()
		offset += len(line)
	}
	return collector.buildResult()
}

// paragraphCollector collects the running text of a document.
type paragraphCollector struct {
	// source is the document from bodyStart on, with its equations masked.
	source    []byte
	bodyStart int
	// equations has the simple equations that have not been written yet.
	equations  []simpleEquation
	cursor     *document.Cursor
	paragraphs []document.Paragraph

	// open is the current paragraph. Its Text and Marked are accumulated in text and marked.
	open         document.Paragraph
	text, marked strings.Builder
	lastLine     int
	// tableStart is the offset from which the open block is a table.
	tableStart int
}

func (c *paragraphCollector) buildResult() document.Node {
	paragraphs := document.NewParagraphList(c.paragraphs)
	return document.NewMapping(document.Start, document.NewMember("paragraphs", paragraphs))
}

// collect parses content twice: first to find code, in which "$" starts no equation, and then with the equations
// masked, since they may contain text that looks like a list or a cell separator.
func (c *paragraphCollector) collect(content string, lim *limits.Limits) error {
	_, c.bodyStart = splitFrontMatter(content)
	body := content[c.bodyStart:]
	c.source = []byte(body)
	if strings.ContainsAny(body, `$\`) {
		root, _, err := parseWithLimits(referenceParser(), c.source, lim, c.position)
		if err != nil {
			return err
		}
		c.source, c.equations = maskEquations(body, findCodeSegments(root))
	}
	root, _, err := parseWithLimits(paragraphParser(), c.source, lim, c.position)
	if err == nil {
		c.visitBlocks(root)
	}
	return err
}

func (c *paragraphCollector) position(offset int) document.Position {
	return c.cursor.Seek(c.bodyStart + offset)
}

func (c *paragraphCollector) visitBlocks(parent mdast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		c.open, c.tableStart = document.Paragraph{}, len(c.source)
		switch node := node.(type) {
		case *mdast.Heading, *mdast.Paragraph:
			c.open.Heading = node.Kind() == mdast.KindHeading
			c.open.TOC = c.isContentsEntry(node)
			c.findTable(node.(mdast.BlockNode).Source())
			_ = mdast.Walk(node, c.visitInline) // the callback never fails
		case *mdast.HTMLBlock:
			c.writeHTMLBlock(node)
		default:
			c.visitBlocks(node)
		}
		c.endParagraph()
	}
}

// isContentsEntry reports whether block is only a link to an anchor in the same document.
func (c *paragraphCollector) isContentsEntry(block mdast.Node) bool {
	link, isLink := block.FirstChild().(*mdast.Link)
	return isLink && block.ChildCount() == 1 && strings.HasPrefix(string(link.Destination.Bytes(c.source)), "#")
}

// findTable sets c.tableStart to the line above the first delimiter row in lines, if there is one.
func (c *paragraphCollector) findTable(lines []text.Segment) {
	for i := 1; i < len(lines); i++ {
		if delimiterRow().Match(lines[i].Bytes(c.source)) {
			c.tableStart = lines[i-1].Start
			return
		}
	}
}

func (c *paragraphCollector) visitInline(node mdast.Node, entering bool) (mdast.WalkStatus, error) {
	switch node := node.(type) {
	case *mdast.Image, *mdast.AutoLink:
		c.appendText(" ")
		return mdast.WalkSkipChildren, nil
	case *mdast.RawHTML:
		if entering {
			c.handleTag(string(node.Value.Bytes(c.source)))
		}
	case *mdast.Emphasis:
		// The asterisks of 10*20*30 are operators. Dropping them would join the digits into one number.
		raw := c.text.String()
		if raw != "" && util.IsNumeric(raw[len(raw)-1]) && c.isBeforeDigit(node, entering) {
			c.appendText("*")
		}
	case *mdast.Text:
		if entering {
			c.writeText(node)
		}
	case *mdast.CodeSpan:
		if entering {
			c.writeCodeSpan(node)
		}
	}
	return mdast.WalkContinue, nil
}

func (c *paragraphCollector) isBeforeDigit(emphasis mdast.Node, entering bool) bool {
	next := emphasis.NextSibling()
	if entering {
		next = emphasis.FirstChild()
	}
	run, isText := next.(*mdast.Text)
	return isText && !run.Value.IsEmpty() && util.IsNumeric(c.source[run.Value.Index().Start])
}

// enterTable reports whether offset is in a table, and starts the table's first cell if necessary.
func (c *paragraphCollector) enterTable(offset int) bool {
	isInTable := offset >= c.tableStart
	if isInTable && !c.open.Cell {
		c.endParagraph()
		c.open.Cell = true
	}
	return isInTable
}

func (c *paragraphCollector) writeText(node *mdast.Text) {
	offset, raw := node.Value.Index().Start, string(node.Value.Bytes(c.source))
	if !c.enterTable(offset) {
		c.write(unescape(raw), offset)
		return
	}
	for i, cell := range strings.Split(strings.ReplaceAll(raw, `\|`, "&#124;"), "|") {
		if i > 0 {
			c.endParagraph()
		}
		c.write(unescape(cell), offset)
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		c.endParagraph()
	}
}

func (c *paragraphCollector) writeCodeSpan(node *mdast.CodeSpan) {
	lines := slices.Clone(node.Value.Indices())
	// Value strips one space from each end of a padded span, which the indices still include.
	if len(node.Value.Value(c.source)) < len(node.Value.Bytes(c.source)) {
		lines[0].Start++
		lines[len(lines)-1].Stop--
	}
	for _, line := range lines {
		c.enterTable(line.Start)
		c.write(strings.TrimSuffix(string(c.source[line.Start:line.Stop]), "\n"), line.Start)
	}
}

var escapeDecoder = text.NewDecoder()

// unescape resolves the backslash escapes and the character references in raw.
func unescape(raw string) string { return string(escapeDecoder.Decode([]byte(raw))) }
