package report

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Printable escapes the characters in user-provided text that could control a terminal or forge a line
// of output: control characters, line breaks and bidirectional formatting characters.
func Printable(text string) string { return message.EscapeControls(text) }

// formatExcerpt returns the part of line around column, and the number of terminal cells before the caret.
func formatExcerpt(line string, column int) (excerpt string, caretOffset int, ok bool) {
	before, after, ok := splitExcerpt(line, column)
	return before + after, countTerminalCells(before), ok
}

// splitExcerpt truncates and escapes line for display, and splits it at column.
// ok is false if line is blank or column is out of range.
func splitExcerpt(line string, column int) (before, after string, ok bool) {
	const maxLength, contextLength = 120, 40
	characters := []rune(line)
	if strings.TrimSpace(line) == "" || column < 1 || column > len(characters)+1 {
		return "", "", false
	}
	start, prefix := 0, ""
	if column > maxLength-contextLength && len(characters) > maxLength {
		start, prefix = column-1-contextLength, "…"
	}
	end, suffix := len(characters), ""
	if end > start+maxLength {
		end, suffix = start+maxLength, "…"
	}
	escape := func(part []rune) string { return Printable(strings.ReplaceAll(string(part), "\t", "    ")) }
	return prefix + escape(characters[start:column-1]), escape(characters[column-1:end]) + suffix, true
}

func countTerminalCells(text string) int {
	count := 0
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		case !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
			count++
		}
	}
	return count
}
