package redact

import (
	"strings"
	"unicode"
)

const maxKeyBytes = 256

func isQuote(character byte) bool { return character == '"' || character == '\'' }

// findClosingQuote returns the index in text of the quote that ends a string, or len(text).
func findClosingQuote(text, quote string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote[0] == '"', quote == "'" && strings.HasPrefix(text[i:], "''"):
			i++
		case strings.HasPrefix(text[i:], quote):
			return i
		}
	}
	return len(text)
}

// peekKey returns the key at the offset and its length with the separator, or "" if there is no key.
func (s *scanner) peekKey() (key string, length int) {
	text := s.rest()
	text = text[:min(len(text), maxKeyBytes)]
	if text != "" && isQuote(text[0]) {
		key = text[1 : 1+findClosingQuote(text[1:], text[:1])]
		length = min(len(key)+len(`""`), len(text))
	} else {
		length = len(text) - len(strings.TrimLeftFunc(text, isKeyCharacter))
		key = strings.TrimSpace(text[:length])
	}
	after := strings.TrimLeft(text[length:], " \t")
	if after == "" || !s.isSeparator(key, isQuote(text[0]), after) {
		return "", 0
	}
	return key, len(text) - len(after) + 1
}

// isSeparator reports whether after, the text that follows key, makes it a key.
func (s *scanner) isSeparator(key string, isQuoted bool, after string) bool {
	const maxSpacesInLabel = 2
	spaces := strings.Count(strings.TrimPrefix(key, "export "), " ")
	switch {
	case after[0] == '=':
		return s.syntax != yamlSyntax && !strings.HasPrefix(after, "==") && (isQuoted || spaces == 0)
	case isQuoted:
		return after[0] == ':'
	case s.syntax == codeSyntax:
		return after[0] == ':' && spaces == 0
	default:
		return hasIndicator(after, ":") && spaces <= maxSpacesInLabel
	}
}

func isKeyCharacter(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./*`$< ", r)
}

// scanKey reads a key, and reports whether there was one.
func (s *scanner) scanKey(rank int) bool {
	key, length := s.peekKey()
	if key == "" {
		return false
	}
	start := s.offset + strings.Index(s.rest(), key)
	s.tokens = append(s.tokens, token{start: start, end: start + len(key), owner: s.current, isKey: true})
	s.openNode(node{rank: rank, key: key})
	s.offset += length
	return true
}

// scanValue reads a scalar, a comment or a YAML property. It advances by at least one byte.
func (s *scanner) scanValue() {
	rest := s.rest()
	switch {
	case isQuote(rest[0]):
		s.scanQuoted()
	case rest[0] == '#':
		s.addToken(len(rest))
	case s.syntax == codeSyntax:
		length := findDelimiter(rest, "\"'#,()[]{} ")
		if unicode.IsDigit(rune(rest[0])) {
			s.addScalar(length)
		} else {
			s.offset += length
		}
	case rest[0] == '&' || rest[0] == '!': // an anchor or a tag, which a collection may follow
		s.addToken(findDelimiter(rest, " \t"))
	case (rest[0] == '|' || rest[0] == '>') && strings.Trim(rest[1:findDelimiter(rest, " \t")], "+-0123456789") == "":
		s.nodes[s.current].isText = true
		s.offset += findDelimiter(rest, " \t")
	default:
		if len(s.brackets) > 0 {
			rest = rest[:findDelimiter(rest, ",]}")]
		}
		scalar, _, _ := strings.Cut(rest, " #")
		s.addScalar(max(len(strings.TrimRight(scalar, " \t")), 1))
	}
}

// findDelimiter returns the index of the first delimiter after the first byte of text, or len(text).
func findDelimiter(text, delimiters string) int {
	if index := strings.IndexAny(text[1:], delimiters); index >= 0 {
		return index + 1
	}
	return len(text)
}

// scanQuoted reads a string. Only one in triple quotes goes past its line; the others continue by indentation.
func (s *scanner) scanQuoted() {
	quote, limit := s.rest()[:1], s.lineEnd
	if triple := strings.Repeat(quote, 3); s.syntax != yamlSyntax && strings.HasPrefix(s.rest(), triple) {
		quote, limit = triple, len(s.content)
	}
	s.offset += len(quote)
	s.addScalar(findClosingQuote(s.content[s.offset:limit], quote))
	s.offset = min(s.offset+len(quote), limit)
	if s.offset > s.lineEnd {
		s.findLineEnd()
	}
}

func (s *scanner) addScalar(length int) {
	owner := &s.nodes[s.current]
	if owner.value == "" {
		owner.value = s.content[s.offset : s.offset+length]
	}
	owner.isText = !owner.isBracket
	s.addToken(length)
}

func (s *scanner) addToken(length int) {
	s.tokens = append(s.tokens, token{start: s.offset, end: s.offset + length, owner: s.current})
	s.offset += length
}
