package markdown

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	mdast "github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// equationMask replaces each byte of an equation. Spaces could turn the following text into a code block.
const equationMask = '\x01'

// simpleEquationMask replaces the first byte of an inline equation that only states a value.
const simpleEquationMask = '\x02'

// simpleEquation is the result of [document.SimplifyEquation] for the equation at offset.
type simpleEquation struct {
	offset int
	text   string
}

// texLinearizer converts the TeX that occurs in a number or a unit to plain text.
var texLinearizer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		`\%`, "%", `\times`, "×", `\cdot`, "·", `\approx`, "≈", `^\circ`, "°", `^{\circ}`, "°", `\,`, " ", `\;`, " ",
		`\ `, " ", "~", " ", `\textbf`, "", `\text`, " ", `\mathrm`, " ", `\mathbf`, "", `\boxed`, "", "{", "", "}", "",
	)
})

// simplifyInlineEquation returns "" unless tex, which includes its delimiters, is a simple inline equation.
func simplifyInlineEquation(tex string) string {
	switch {
	case strings.HasPrefix(tex, `\(`):
		tex = tex[2 : len(tex)-2]
	case tex[0] == '$' && tex[1] != '$':
		tex = tex[1 : len(tex)-1]
	default:
		return ""
	}
	return document.SimplifyEquation(texLinearizer().Replace(tex))
}

// findCodeSegments returns the segments of code spans and code blocks, in order.
func findCodeSegments(root mdast.Node) []text.Segment {
	var code []text.Segment
	_ = mdast.Walk(root, func(node mdast.Node, entering bool) (mdast.WalkStatus, error) { // the callback never fails
		if !entering {
			return mdast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *mdast.CodeSpan:
			for _, line := range node.Value.Indices() {
				code = append(code, text.NewSegment(line.Start, line.Stop))
			}
		case *mdast.CodeBlock:
			code = append(code, node.Value.Segments()...)
		}
		return mdast.WalkContinue, nil
	})
	return code
}

// maskEquations overwrites the TeX equations that start outside code. It preserves offsets and line breaks.
func maskEquations(content string, code []text.Segment) (masked []byte, equations []simpleEquation) {
	masked = []byte(content)
	finder := equationFinder{content: content, nextOffsets: map[string]int{}}
	for at := 0; at < len(content); at++ {
		if content[at] != '$' && content[at] != '\\' {
			continue
		}
		for len(code) > 0 && code[0].Stop <= at {
			code = code[1:]
		}
		if len(code) > 0 && code[0].Start <= at {
			continue
		}
		end := finder.findEquationEnd(at)
		if end == 0 && (content[at] == '\\' || strings.HasPrefix(content[at:], "$$")) {
			at++ // skip the escaped character
		}
		if end == 0 {
			continue
		}
		maskSpan(masked[at:end])
		if simplified := simplifyInlineEquation(content[at:end]); simplified != "" {
			masked[at] = simpleEquationMask
			equations = append(equations, simpleEquation{at, simplified})
		}
		at = end - 1
	}
	return masked, equations
}

func maskSpan(span []byte) {
	for i := range span {
		if span[i] != '\n' {
			span[i] = equationMask
		}
	}
}

type equationFinder struct {
	content string
	// nextOffsets caches the last search for each delimiter, so that many unclosed equations take linear time.
	nextOffsets map[string]int
}

// findEquationEnd returns the end of the equation that starts at an offset, or 0 if none does.
func (f *equationFinder) findEquationEnd(start int) int {
	rest := f.content[start:]
	switch {
	case strings.HasPrefix(rest, "$$"):
		return f.findClosing(start+2, "$$", f.startsLine(start) && f.endsLine(start+2))
	case rest[0] == '$':
		end := f.findClosing(start+1, "$", false)
		if end > 0 && !isCurrencySign(f.content[:start], f.content[start+1:end-1], f.content[end:]) {
			return end
		}
	case strings.HasPrefix(rest, `\(`):
		return f.findClosing(start+2, `\)`, false)
	case strings.HasPrefix(rest, `\[`) && f.startsLine(start): // within a line, it is an escaped bracket
		end := f.findClosing(start+2, `\]`, false)
		if end > 0 && f.endsLine(end) {
			return end
		}
	}
	for _, name := range []string{"equation", "align", "gather", "multline", "eqnarray"} {
		if after, ok := strings.CutPrefix(rest, `\begin{`); ok && strings.HasPrefix(after, name) {
			if end := f.findClosing(start+1, `\end{`+name, true); end > 0 {
				return f.findClosing(end, "}", false)
			}
		}
	}
	return 0
}

// findClosing returns the end offset of the next delimiter, or 0 if there is none. Unless acrossParagraphs is true,
// the search stops at a blank line.
func (f *equationFinder) findClosing(from int, delimiter string, acrossParagraphs bool) int {
	at := f.findDelimiter(from, delimiter)
	if at == len(f.content) || !acrossParagraphs && f.findDelimiter(from, "\n\n") < at {
		return 0
	}
	return at + len(delimiter)
}

// findDelimiter returns the offset of the next delimiter, or the length of the content. It skips escaped dollar signs.
func (f *equationFinder) findDelimiter(from int, delimiter string) int {
	for f.nextOffsets[delimiter] < from {
		i := strings.Index(f.content[from:], delimiter)
		switch {
		case i < 0:
			f.nextOffsets[delimiter] = len(f.content)
		case delimiter == "$" && f.content[from+i-1] == '\\':
			from += i + 1
		default:
			f.nextOffsets[delimiter] = from + i
		}
	}
	return f.nextOffsets[delimiter]
}

func (f *equationFinder) startsLine(at int) bool {
	before := strings.TrimRight(f.content[:at], " \t>")
	return before == "" || before[len(before)-1] == '\n'
}

func (f *equationFinder) endsLine(at int) bool {
	after := strings.TrimLeft(f.content[at:], " \t")
	return after == "" || after[0] == '\n'
}

// isCurrencySign reports whether the dollar sign between before and inside denotes a currency: $5, 5$, ($) or $/kg.
func isCurrencySign(before, inside, after string) bool {
	first, _ := utf8.DecodeRuneInString(inside)
	last, _ := utf8.DecodeLastRuneInString(inside)
	if unicode.IsDigit(first) {
		opensAnother := unicode.IsSpace(last) || last > unicode.MaxLatin1 || strings.ContainsRune("(~", last)
		return after != "" && util.IsNumeric(after[0]) ||
			opensAnother && (after != "" && !startsWithBreak(after) || !strings.ContainsAny(inside, `\^_=`))
	}
	followsAmount := before != "" && util.IsNumeric(before[len(before)-1])
	return strings.ContainsRune(")）]/", first) || followsAmount && startsWithBreak(inside)
}

func startsWithBreak(next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	return unicode.IsSpace(first) || first > unicode.MaxLatin1 || strings.ContainsRune(",.;|", first)
}
