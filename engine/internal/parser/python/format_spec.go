package python

import "strings"

// maxStringDepth is Python's own limit on nested f-strings.
const maxStringDepth = 150

// formatSpecMasker finds format specifications lexically, since a tree with errors has unreliable tokens.
type formatSpecMasker struct {
	content string
	masked  []byte
	offset  int
	depth   int
}

// maskFormatSpecs returns content with the literal text of each format specification replaced by underscores. The
// grammar reads that text as code, such as the operator := in f"{x:=^9}". No offset changes.
func maskFormatSpecs(content string) []byte {
	masker := formatSpecMasker{content: content, masked: []byte(content)}
	for masker.offset < len(content) {
		masker.skipToken()
	}
	return masker.masked
}

// consume advances past prefix, and reports whether it is at the offset.
func (m *formatSpecMasker) consume(prefix string) bool {
	if !strings.HasPrefix(m.content[m.offset:], prefix) {
		return false
	}
	m.offset += len(prefix)
	return true
}

// skipPast advances past the next terminator, or to the end.
func (m *formatSpecMasker) skipPast(terminator string) {
	_, rest, _ := strings.Cut(m.content[m.offset:], terminator)
	m.offset = len(m.content) - len(rest)
}

// skipToken advances past a comment, a string literal, or else one byte.
func (m *formatSpecMasker) skipToken() {
	switch m.content[m.offset] {
	case '#':
		m.skipPast("\n")
	case '"', '\'':
		m.skipString()
	default:
		m.offset++
	}
}

func (m *formatSpecMasker) skipString() {
	before := m.content[:m.offset]
	prefix := strings.ToLower(before[len(strings.TrimRightFunc(before, isASCIILetter)):])
	isFormatted := len(prefix) <= 2 && (strings.Trim(prefix, "r") == "f" || strings.Trim(prefix, "r") == "t")
	quote := strings.Repeat(m.content[m.offset:m.offset+1], 3)
	if !m.consume(quote) {
		quote = quote[:1]
		m.offset++
	}
	for m.offset < len(m.content) && !m.consume(quote) {
		switch {
		case m.consume(`\\`), m.consume(`\` + quote[:1]), m.consume("{{"):
		case isFormatted && !strings.Contains(prefix, "r") && m.consume(`\N{`):
			m.skipPast("}")
		case isFormatted && m.consume("{"):
			m.maskField()
		default:
			m.offset++
		}
	}
}

// maskField advances past a replacement field, whose opening brace has been consumed.
func (m *formatSpecMasker) maskField() {
	if m.depth >= maxStringDepth {
		return
	}
	m.depth++
	defer func() { m.depth-- }()
	for bracketDepth := 0; m.offset < len(m.content); m.skipToken() {
		switch {
		case bracketDepth == 0 && m.consume("}"):
			return
		case bracketDepth == 0 && m.consume(":"):
			m.maskSpec()
			return
		case strings.IndexByte("([{", m.content[m.offset]) >= 0:
			bracketDepth++
		case strings.IndexByte(")]}", m.content[m.offset]) >= 0:
			bracketDepth--
		}
	}
}

func (m *formatSpecMasker) maskSpec() {
	for m.offset < len(m.content) && !m.consume("}") {
		if m.consume("{") {
			m.maskField()
			continue
		}
		m.masked[m.offset] = '_'
		m.offset++
	}
}

func isASCIILetter(character rune) bool {
	return ('a' <= character && character <= 'z') || ('A' <= character && character <= 'Z')
}
