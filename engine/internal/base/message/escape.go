package message

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EscapeControls escapes the characters that could control a terminal or forge a line of output: control characters,
// line separators and bidirectional controls.
func EscapeControls(text string) string {
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		if isUnsafe(r) && r != utf8.RuneError {
			quoted := strconv.QuoteRuneToASCII(r)
			escaped.WriteString(quoted[1 : len(quoted)-1])
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// isUnsafe reports whether r must not be printed as it is. utf8.RuneError represents an invalid byte.
func isUnsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == '\x7f'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
