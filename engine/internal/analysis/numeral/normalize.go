package numeral

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Normalize converts full-width digits and signs to ASCII, and superscript digits to "^" and digits. NFKC would also
// convert the full-width comma, which separates two numbers, into a thousands separator.
func Normalize(text string) string {
	const toASCII = '０' - '0'
	superscripts := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
	var normalized strings.Builder
	normalized.Grow(len(text))
	inExponent := false
	for _, r := range text {
		i := slices.Index(superscripts, r)
		switch {
		case i >= 0 && !inExponent:
			normalized.WriteString("^" + (digits + "+-")[i:i+1])
		case i >= 0:
			normalized.WriteByte((digits + "+-")[i])
		case '０' <= r && r <= '９', r == '．', r == '％', r == '＋', r == '－':
			normalized.WriteRune(r - toASCII)
		case r == '−':
			normalized.WriteByte('-')
		default:
			normalized.WriteRune(r)
		}
		inExponent = i >= 0 || r == '^'
	}
	return normalized.String()
}

// maskMatches overwrites each match with zero bytes, unless that would split a number, as a time pattern would in the
// ratio 12.5:37.5.
func maskMatches(text string, patterns []*regexp.Regexp) string {
	masked := []byte(text)
	for _, pattern := range patterns {
		for _, span := range pattern.FindAllStringIndex(text, -1) {
			if !isInNumber(text, span[0]) && !isInNumber(text, span[1]) {
				clear(masked[span[0]:span[1]])
			}
		}
	}
	return string(masked)
}

var bracketedList = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[[-+]?\d+(?:\.\d+)?(?:,[-+]?[1-9]\d*(?:\.\d+)?)+[\])]`)
})

// separateListItems replaces the commas in an interval or a vector such as [1,100], which are not thousands separators.
func separateListItems(text string) string {
	return bracketedList().ReplaceAllStringFunc(text, func(list string) string { return strings.ReplaceAll(list, ",", ";") })
}

func isInNumber(text string, offset int) bool {
	before, after := strings.TrimSuffix(text[:offset], "."), strings.TrimPrefix(text[offset:], ".")
	return before != "" && after != "" && isDigit(rune(before[len(before)-1])) && isDigit(rune(after[0]))
}
