// Package numeral finds the numbers written in prose, and determines exactly which values round to them.
package numeral

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Numeral is a number as it is written in a text.
type Numeral struct {
	// Text is the numeral's source, after [Normalize].
	Text string
	// LinesAbove counts the line breaks before it.
	LinesAbove int
	// Mantissa has its sign, no separators, and as many decimals as were written.
	Mantissa string `json:"mantissa"`
	Signed   bool   `json:"signed"`
	// Whole reports that the numeral has no fraction, exponent or suffix.
	Whole bool
	// Powers are the powers of ten by which the mantissa may be scaled: with the suffix, and then without it.
	Powers []int `json:"powers"`
}

// Find returns the numerals in text in order, except those within a match of a skipped pattern. suffixes maps each word
// that may follow a number to its power of ten.
func Find(text string, skipped []*regexp.Regexp, suffixes map[string]int) []Numeral {
	text = Normalize(text)
	if !strings.ContainsAny(text, digits) {
		return nil
	}
	s := scanner{text: separateListItems(maskMatches(text, skipped)), suffixes: suffixes}
	var numerals []Numeral
	lineCount, countedOffset, lastEnd := 0, 0, -1
	for s.seekDigit() {
		if endsInBarePoint(text[:s.offset]) {
			s.offset--
		}
		start := s.offset
		numeral := s.scanNumeral()
		before := text[:start]
		if isInName(before) {
			continue
		}
		inRange := lastEnd >= 0 && isRange(text[lastEnd:start], text[s.offset:])
		sign := findSign(before, inRange)
		if sign != "" {
			start--
			numeral.Signed = true
			numeral.Mantissa = strings.TrimPrefix(sign, "+") + numeral.Mantissa
		}
		lineCount += strings.Count(text[countedOffset:start], "\n")
		countedOffset, lastEnd = start, s.offset
		numeral.Text, numeral.LinesAbove = text[start:s.offset], lineCount
		numerals = append(numerals, numeral)
	}
	return numerals
}

// isInName reports whether digits after this text belong to a name or a power, as in Q1 or s^-1.
func isInName(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return isLetter(last) || last == '_' || last == '^' || strings.HasSuffix(before, "^-") || strings.HasSuffix(before, "^+")
}

// endsInBarePoint reports whether the digits after before are a fraction, as in p = .05, and not the start of a
// sentence.
func endsInBarePoint(before string) bool {
	rest, hasPoint := strings.CutSuffix(before, ".")
	last, _ := utf8.DecodeLastRuneInString(rest)
	return hasPoint && (rest == "" || unicode.IsSpace(last) || last == '-' || unicode.In(last, unicode.Sm, unicode.Ps))
}

// isRange reports whether two numerals form a range: between is a minus, optionally after a unit that both have.
func isRange(between, after string) bool {
	unit, hasMinus := strings.CutSuffix(between, "-")
	isNotUnitRune := func(r rune) bool { return r != '/' && !unicode.In(r, unicode.L, unicode.So) }
	return hasMinus && unit != " " && strings.HasPrefix(after, unit) &&
		!strings.ContainsFunc(strings.TrimPrefix(unit, " "), isNotUnitRune)
}

// findSign returns the sign at the end of before, or "". A minus that joins two words or numbers is a dash.
func findSign(before string, inRange bool) string {
	if strings.HasSuffix(before, "+") {
		return "+"
	}
	rest, hasMinus := strings.CutSuffix(before, "-")
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(rest, "-"))
	if !hasMinus || inRange || isDigit(last) || isLetter(last) || last == '%' || unicode.Is(unicode.Pe, last) {
		return ""
	}
	return "-"
}

type scanner struct {
	text     string
	offset   int
	suffixes map[string]int
}

func (s *scanner) seekDigit() bool {
	next := strings.IndexAny(s.text[s.offset:], digits)
	s.offset += next
	return next >= 0
}

func (s *scanner) scanNumeral() Numeral {
	start := s.offset
	if s.scanDigits() <= 3 && s.text[start] != '0' {
		for s.tryScan(func() bool { return s.scanRune(",") && s.scanDigits() == 3 }) {
		}
	}
	wholeEnd := s.offset
	s.tryScan(func() bool { return s.scanRune(".") && s.scanDigits() > 0 })
	mantissa := strings.ReplaceAll(s.text[start:s.offset], ",", "")
	if wholeEnd == start {
		mantissa = "0" + mantissa
	}
	powers := []int{s.scanExponent()}
	if power, ok := s.scanSuffix(); ok {
		powers = []int{powers[0] + power, powers[0]}
	}
	return Numeral{Mantissa: mantissa, Whole: s.offset == wholeEnd, Powers: powers}
}

// exponent reads e-3 or ×10^-3.
func (s *scanner) scanExponent() (power int) {
	s.tryScan(func() bool {
		if !s.scanRune("eE") && !s.scanTimesTen() {
			return false
		}
		start := s.offset
		s.scanRune("+-")
		ok := s.scanDigits() > 0
		clamped, _ := strconv.ParseInt(s.text[start:s.offset], 10, 24) // clamped far above any limit, so sums cannot overflow
		power = int(clamped)
		return ok
	})
	return power
}

func (s *scanner) scanTimesTen() bool {
	s.skipSpace()
	if !s.scanRune("×x*·") {
		return false
	}
	s.skipSpace()
	return s.scanRune("1") && s.scanRune("0") && s.scanRune("^")
}

// scanSuffix scans the longest suffix, case-insensitively, unless it is only the start of a word.
func (s *scanner) scanSuffix() (power int, ok bool) {
	ok = s.tryScan(func() bool {
		s.skipSpace()
		rest, maxLength := s.text[s.offset:], 0
		for word, wordPower := range s.suffixes {
			n := len(word)
			if n <= maxLength || n > len(rest) || !strings.EqualFold(rest[:n], word) {
				continue
			}
			if n == len(rest) || !isLetter(rune(word[n-1])) || !isLetter(rune(rest[n])) {
				maxLength, power = n, wordPower
			}
		}
		s.offset += maxLength
		return maxLength > 0
	})
	return power, ok
}

// tryScan calls scan, and restores the offset if it fails.
func (s *scanner) tryScan(scan func() bool) bool {
	start := s.offset
	if scan() {
		return true
	}
	s.offset = start
	return false
}

func (s *scanner) scanRune(candidates string) bool {
	r, size := utf8.DecodeRuneInString(s.text[s.offset:])
	if !strings.ContainsRune(candidates, r) {
		return false
	}
	s.offset += size
	return true
}

func (s *scanner) skipSpace() {
	if r, size := utf8.DecodeRuneInString(s.text[s.offset:]); unicode.Is(unicode.Zs, r) {
		s.offset += size
	}
}

func (s *scanner) scanDigits() int {
	start := s.offset
	for s.offset < len(s.text) && isDigit(rune(s.text[s.offset])) {
		s.offset++
	}
	return s.offset - start
}

const digits = "0123456789"

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
