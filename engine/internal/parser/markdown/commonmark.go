package markdown

import (
	"bytes"
	"sync"
	"sync/atomic"
	"time"

	mdast "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

var (
	referenceParser = sync.OnceValue(func() parser.Parser { return newParser(parser.NewParagraphParser()) })
	linkParser      = sync.OnceValue(func() parser.Parser { return newParser(paragraphPruner{parser.NewParagraphParser()}) })
)

// newParser returns a CommonMark parser that reports to a [parseContext]. It has no emphasis, which cannot create or
// hide a link, unless extraInlines adds it. The priorities are those of [parser.NewCommonMark].
func newParser(paragraphs parser.BlockParser, extraInlines ...util.PrioritizedValue[parser.InlineParser]) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](readerTracker{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized[parser.BlockParser](fenceTracker{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized[parser.BlockParser](readerTracker{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(paragraphs, 1000),
		),
		parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
		parser.WithInlineParsers(append(extraInlines,
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		)...),
	)
}

// parseWithLimits returns the syntax tree, and the fences that have a closing line. goldmark cannot be cancelled, so a
// long document is parsed in a goroutine that is abandoned on timeout.
func parseWithLimits(
	mdParser parser.Parser,
	source []byte,
	lim *limits.Limits,
	position func(offset int) document.Position,
) (mdast.Node, map[mdast.Node]bool, error) {
	const blocksPerListLevel, maxSynchronousBytes = 2, 16 << 10
	context := &parseContext{
		Context:       parser.NewContext(),
		maxOpenBlocks: blocksPerListLevel*lim.Nesting + 1,
		closed:        map[mdast.Node]bool{},
	}
	var root mdast.Node
	done := make(chan any, 1)
	parse := func() {
		defer func() { done <- recover() }()
		root = mdParser.Parse(source, parser.WithContext(context))
	}
	var timeout <-chan time.Time
	if len(source) <= maxSynchronousBytes {
		parse()
	} else {
		timeout = time.After(lim.ParseTimeout())
		go parse()
	}
	select {
	case <-timeout:
		context.isCancelled.Store(true)
		return nil, nil, document.NewTimeoutError(lim)
	case panicValue := <-done:
		if _, stopped := panicValue.(stopParsing); stopped {
			_, segment := context.reader.Position()
			return nil, nil, document.NewNestingError(position(segment.Start), lim)
		}
		if panicValue != nil {
			return nil, nil, document.NewReadError(document.Unreadable, document.Start,
				"the Markdown parser failed: %v", panicValue)
		}
		return root, context.closed, nil
	}
}

// stopParsing is the panic value with which [parseContext] aborts the parser.
type stopParsing struct{}

// parseContext enforces the nesting limit and cancellation, from the methods that the parser calls.
type parseContext struct {
	parser.Context
	maxOpenBlocks int
	isCancelled   atomic.Bool
	closed        map[mdast.Node]bool
	// reader is set before any list or quote opens, and so before the nesting limit can be exceeded.
	reader text.Reader
}

func (w *parseContext) SetOpenedBlocks(blocks []parser.Block) {
	if len(blocks) > w.maxOpenBlocks || w.isCancelled.Load() {
		panic(stopParsing{})
	}
	w.Context.SetOpenedBlocks(blocks)
}

// Get checks for cancellation, because it is the method that the inline parsers call most often.
func (w *parseContext) Get(key parser.ContextKey) any {
	if w.isCancelled.Load() {
		panic(stopParsing{})
	}
	return w.Context.Get(key)
}

// readerTracker records the parser's reader, which has the position of a nesting error.
type readerTracker struct{ parser.BlockParser }

func (t readerTracker) Open(parent mdast.Node, reader text.Reader, context parser.Context) (mdast.Node, parser.State) {
	context.(*parseContext).reader = reader
	return t.BlockParser.Open(parent, reader, context)
}

// fenceTracker records the fences that have a closing line.
type fenceTracker struct{ parser.BlockParser }

func (f fenceTracker) Continue(node mdast.Node, reader text.Reader, context parser.Context) parser.State {
	state := f.BlockParser.Continue(node, reader, context)
	if state == parser.Close {
		context.(*parseContext).closed[node] = true
	}
	return state
}

// paragraphPruner truncates a paragraph that cannot contain a link or a definition, which skips its inline parsing. It
// keeps one byte, because the parser removes an empty paragraph, and that changes the following blocks.
type paragraphPruner struct{ parser.BlockParser }

func (p paragraphPruner) Close(node mdast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(node, reader, context)
	paragraph := node.(*mdast.Paragraph)
	lines := paragraph.Source()
	if len(lines) == 0 {
		return
	}
	first := lines[0]
	raw := reader.Source()[first.Start:lines[len(lines)-1].Stop]
	if !first.IsEmpty() && !bytes.Contains(raw, []byte("](")) && !bytes.Contains(raw, []byte("]:")) {
		lines[0] = first.WithStop(first.Start + 1)
		paragraph.SetSource(lines[:1])
	}
}
