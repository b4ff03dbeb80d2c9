// Package message formats values and names for messages.
package message

import (
	"strconv"
	"strings"
)

// maxValueLength is the number of characters of a value that a message shows.
const maxValueLength = 80

// Quote returns text truncated and in double quotes, with control characters escaped.
func Quote(text string) string {
	return strconv.Quote(Truncate(text))
}

// Truncate shortens text to 80 characters and an ellipsis, if it is longer.
func Truncate(text string) string { return truncateTo(text, maxValueLength) }

// TruncateLong is [Truncate] with a limit of 400 characters, for debugging output.
func TruncateLong(text string) string {
	const maxLength = 400
	return truncateTo(text, maxLength)
}

func truncateTo(text string, maxLength int) string {
	length := 0
	for offset := range text {
		if length == maxLength {
			return text[:offset] + "…"
		}
		length++
	}
	return text
}

// JoinOr lists alternatives as "a, b or c".
func JoinOr(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " or " + items[last]
}

// FormatCount returns "1 error" or "2 errors".
func FormatCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Indent returns a copy of lines, each indented by two spaces.
func Indent(lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = "  " + line
	}
	return indented
}
