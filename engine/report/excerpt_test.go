package report

import (
	"strings"
	"testing"
)

func TestFormatExcerptAlignsCaret(t *testing.T) {
	for _, test := range []struct {
		line           string
		column         int
		excerpt, caret string
	}{
		{"\ta: b", 5, "    a: b", "       "},
		{"名\u0301: b", 5, "名\u0301: b", "    "},
		{"\x1b\xffb", 3, "\\x1b\uFFFDb", "     "},
		{"ab", 3, "ab", "  "},
		{strings.Repeat("a", 300) + "b", 301, "…" + strings.Repeat("a", 40) + "b", strings.Repeat(" ", 41)},
		{strings.Repeat("a", 300), 1, strings.Repeat("a", 120) + "…", ""},
	} {
		excerpt, caret, ok := formatExcerpt(test.line, test.column)
		if !ok || excerpt != test.excerpt || caret != len(test.caret) {
			t.Errorf("%q at %d: got %q, %d", test.line, test.column, excerpt, caret)
		}
	}
	if _, _, ok := formatExcerpt("ab", 4); ok {
		t.Error("formatExcerpt accepted a column past the end of the line")
	}
}
