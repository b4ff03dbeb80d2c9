package python

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/runenames"
)

// stringPrefix returns a literal's letters in lower case, and the length of its quotes.
func (t *syntaxTree) stringPrefix(literal int32) (prefix string, quotes int32) {
	opening := t.text(literal + 1)
	prefix = strings.TrimRight(opening, "\"'`")
	if len(opening)-len(prefix) > 1 {
		return strings.ToLower(prefix), 3
	}
	return strings.ToLower(prefix), 1
}

var doubledBraces = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("{{", "{", "}}", "}") })

// stringValue returns a literal's value, up to its first interpolation.
func (t *syntaxTree) stringValue(literal int32) string {
	prefix, quotes := t.stringPrefix(literal)
	start, end := t.nodes[literal+1].end, t.nodes[literal].end-quotes
	interpolation := t.findPart(literal, "interpolation")
	if interpolation != noNode {
		end = t.nodes[interpolation].start
	}
	return decodeLiteral(t.content[start:max(start, end)], prefix)
}

func decodeLiteral(value, prefix string) string {
	if strings.ContainsAny(prefix, "ft") {
		value = doubledBraces().Replace(value)
	}
	if strings.Contains(prefix, "r") || !strings.Contains(value, `\`) {
		return value
	}
	return decodeEscapes(value, strings.Contains(prefix, "b"))
}

// decodeEscapes decodes a byte escape as the code point with the same number, since a value must be UTF-8.
func decodeEscapes(text string, isBytes bool) string {
	var decoded strings.Builder
	for {
		before, rest, hasEscape := strings.Cut(text, `\`)
		decoded.WriteString(before)
		if !hasEscape {
			return decoded.String()
		}
		value, length := decodeEscape(rest, isBytes)
		decoded.WriteString(value)
		text = rest[length:]
	}
}

// decodeEscape decodes the text after a backslash. As in Python, an unknown escape is kept literally.
func decodeEscape(text string, isBytes bool) (value string, length int) {
	const letters, values, maxNameLength = "\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v", 128
	if text == "" || (isBytes && strings.ContainsAny(text[:1], "uUN")) {
		return `\`, 0
	}
	i := strings.IndexByte(letters, text[0])
	if i >= 0 {
		return values[i : i+1], 1
	}
	switch text[0] {
	case '\n':
		return "", 1
	case 'x':
		return decodeNumericEscape(text, 1, 3, 16)
	case 'u':
		return decodeNumericEscape(text, 1, 5, 16)
	case 'U':
		return decodeNumericEscape(text, 1, 9, 16)
	case 'N':
		name, _, closed := strings.Cut(text[1:min(len(text), maxNameLength)], "}")
		if closed && strings.HasPrefix(name, "{") {
			if character, ok := charactersByName()[strings.ToUpper(name[1:])]; ok {
				return string(character), len(name) + 2
			}
		}
		return `\`, 0
	default:
		digits := text[:min(len(text), 3)]
		return decodeNumericEscape(text, 0, len(digits)-len(strings.TrimLeft(digits, "01234567")), 8)
	}
}

func decodeNumericEscape(text string, from, to, base int) (value string, length int) {
	if to <= len(text) {
		if number, err := strconv.ParseUint(text[from:to], base, 32); err == nil && number <= unicode.MaxRune {
			return string(rune(number)), to
		}
	}
	return `\`, 0
}

var charactersByName = sync.OnceValue(func() map[string]rune {
	const afterNamedPlanes = 0x20000
	characters := map[string]rune{}
	for character := range rune(afterNamedPlanes) {
		characters[runenames.Name(character)] = character
	}
	delete(characters, "")
	return characters
})

// docstring returns a statement's text if it is a plain string.
func (t *syntaxTree) extractDocstring(statement int32) (string, bool) {
	literals := t.stringLiterals(t.statementExpression(statement))
	var joined strings.Builder
	for _, literal := range literals {
		if prefix, _ := t.stringPrefix(literal); strings.ContainsAny(prefix, "bft") {
			return "", false
		}
		joined.WriteString(t.stringValue(literal))
	}
	return dedent(expandTabs(joined.String())), len(literals) > 0
}

// dedent removes the margin that the lines after the first share.
func dedent(text string) string {
	lines := strings.Split(text, "\n")
	margin := math.MaxInt
	for _, line := range lines[1:] {
		rest := strings.TrimLeftFunc(line, unicode.IsSpace)
		if rest != "" {
			margin = min(margin, utf8.RuneCountInString(line[:len(line)-len(rest)]))
		}
	}
	for i := 1; i < len(lines); i++ {
		for removed := 0; removed < margin && lines[i] != ""; removed++ {
			_, size := utf8.DecodeRuneInString(lines[i])
			lines[i] = lines[i][size:]
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func expandTabs(text string) string {
	const tabWidth = 8
	if !strings.Contains(text, "\t") {
		return text
	}
	var expanded strings.Builder
	column := 0
	for _, character := range text {
		switch character {
		case '\t':
			expanded.WriteString(strings.Repeat(" ", tabWidth-column%tabWidth))
			column = 0
			continue
		case '\n', '\r':
			column = 0
		default:
			column++
		}
		expanded.WriteRune(character)
	}
	return expanded.String()
}
