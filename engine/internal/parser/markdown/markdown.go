// Package markdown extracts the front matter, links, code fences and paragraphs of a Markdown document.
package markdown

import (
	"strings"

	mdast "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	mdtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Parse returns {byte_order_mark, line_count, front_matter, links, fences}, or {paragraphs} if options.Paragraphs
// is set.
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	if err := text.CheckEncoding(options.Encoding); err != nil {
		return document.Node{}, err
	}
	if options.Paragraphs {
		return parseParagraphs(text.Content, lim)
	}
	frontMatter, bodyStart := splitFrontMatter(text.Content)
	collector := linkCollector{bodyStart: bodyStart, cursor: document.NewCursor(text.Content)}
	if mayContainLinksOrFences(text.Content[bodyStart:]) {
		if err := collector.collect(linkParser(), lim); err != nil {
			return document.Node{}, err
		}
	}
	lineCount := strings.Count(text.Content, "\n")
	if text.Content != "" && !strings.HasSuffix(text.Content, "\n") {
		lineCount++
	}
	return document.NewMapping(document.Start,
		document.NewMember("byte_order_mark", document.NewBoolean(document.Start, text.HasBOM)),
		document.NewMember("line_count", document.NewInteger(document.Start, lineCount)),
		document.NewMember("front_matter", frontMatter),
		document.NewMember("links", document.NewList(document.Start, collector.links)),
		document.NewMember("fences", document.NewList(document.Start, collector.fences)),
	), nil
}

func mayContainLinksOrFences(body string) bool {
	return strings.Contains(body, "```") || strings.Contains(body, "](") || strings.Contains(body, "]:") ||
		strings.Contains(body, "~~~")
}

// splitFrontMatter returns {state, opening, text} and the offset of what follows.
func splitFrontMatter(content string) (frontMatter document.Node, bodyStart int) {
	isDelimiter := func(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }
	state, block := "absent", ""
	opening, rest, _ := strings.Cut(content, "\n")
	if isDelimiter(opening) {
		state = "unclosed"
		length := 0
		for line := range strings.Lines(rest) {
			if isDelimiter(line) {
				state, block = "closed", rest[:length]
				bodyStart = len(opening) + 1 + length + len(line)
				break
			}
			length += len(line)
		}
	}
	return document.NewMapping(document.Start,
		document.NewMember("state", document.NewString(document.Start, state)),
		document.NewMember("opening", document.NewString(document.Start, opening)),
		document.NewMember("text", document.NewString(document.NewPosition(2, 1), block)),
	), bodyStart
}

// linkCollector collects the links and code fences of a document.
type linkCollector struct {
	source        []byte
	bodyStart     int
	cursor        *document.Cursor
	links, fences []document.Node
}

func (c *linkCollector) collect(mdParser parser.Parser, lim *limits.Limits) error {
	c.source = []byte(c.body())
	root, closed, err := parseWithLimits(mdParser, c.source, lim, c.position)
	if err != nil {
		return err
	}
	return mdast.Walk(root, func(node mdast.Node, entering bool) (mdast.WalkStatus, error) {
		if entering {
			c.visit(node, closed)
		}
		return mdast.WalkContinue, nil
	})
}

func (c *linkCollector) body() string { return c.cursor.Content[c.bodyStart:] }

func (c *linkCollector) position(offset int) document.Position {
	return c.cursor.Seek(c.bodyStart + offset)
}

// visit collects node if it is a link or a fence. A reference link is collected at its definition, which has the
// target.
func (c *linkCollector) visit(node mdast.Node, closed map[mdast.Node]bool) {
	switch node := node.(type) {
	case *mdast.Link:
		if node.Reference == nil {
			c.addLink(node, node.Destination)
		}
	case *mdast.Image:
		if node.Reference == nil {
			c.addLink(node, node.Destination)
		}
	case *mdast.LinkReferenceDefinition:
		c.addLink(node, node.Destination)
	case *mdast.CodeBlock:
		if node.CodeBlockKind == mdast.CodeBlockKindFenced {
			c.addFence(node, closed[node])
		}
	}
}

func (c *linkCollector) addFence(fence *mdast.CodeBlock, isClosed bool) {
	at := c.position(fence.Pos())
	language := ""
	info := strings.Fields(string(fence.Info.Bytes(c.source)))
	if len(info) > 0 {
		language = info[0]
	}
	content := document.NewString(document.NewPosition(int(at.Line)+1, 1), c.joinLines(fence.Value))
	c.fences = append(c.fences, document.NewMapping(at,
		document.NewMember("language", document.NewString(at, language)),
		document.NewMember("text", content),
		document.NewMember("unclosed", document.NewBoolean(at, !isClosed && c.reachesEnd(fence))),
	))
}

// joinLines returns the text of lines. It is a substring of the document unless list or quote markers separate the
// lines.
func (c *linkCollector) joinLines(lines mdtext.Lines) string {
	segments := lines.Segments()
	if len(segments) == 0 {
		return ""
	}
	start := segments[0].Start
	end := start
	for _, line := range segments {
		if line.Start != end || line.Padding > 0 || line.IsEmpty() || c.source[line.Stop-1] != '\n' {
			return string(lines.Bytes(c.source))
		}
		end = line.Stop
	}
	return c.body()[start:end]
}

func (c *linkCollector) addLink(node mdast.Node, destination mdtext.SingleLineValue) {
	at := c.position(node.Pos())
	target := unescape(string(destination.Bytes(c.source)))
	c.links = append(c.links, document.NewMapping(at, document.NewMember("target", document.NewString(at, target))))
}

// reachesEnd reports whether fence extends to the end of the document, and not just to the end of its list item or
// quote.
func (c *linkCollector) reachesEnd(fence *mdast.CodeBlock) bool {
	end := fence.Pos()
	lines := fence.Value.Segments()
	if len(lines) > 0 {
		end = lines[len(lines)-1].Stop - 1
	}
	for end < len(c.source) && c.source[end] != '\n' {
		end++
	}
	return util.IsBlank(c.source[end:])
}
