package table

import (
	"io"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
)

// scanner finds the offsets of CSV fields without copying them. encoding/csv differs from spreadsheets: it treats a
// lone CR as part of a field, and rejects the quotes in 5" and "a"b. With LazyQuotes it keeps the second quote, and
// silently reads an unclosed quote to the end of the file.
type scanner struct {
	Sheet
	separator    byte
	offset       int
	record, line int32
}

func readCSV(file *io.SectionReader, lim *limits.Limits) (*Book, error) {
	text, err := ReadText(file, lim)
	if err != nil {
		return nil, err
	}
	s := newScanner(text)
	lines := strings.Count(text, "\n") + 1
	maxCells := len(text)/2 + 1
	s.Rows = make([]Row, 0, min(lines, maxCells))
	s.Cells = make([]Cell, 0, min(lines+strings.Count(text, string(s.separator)), maxCells))
	for s.offset < len(text) {
		if !s.scanRecord() {
			return nil, document.NewReadError(document.Unreadable, document.NewPosition(int(s.line), 1),
				"not valid CSV: a quote opens here and never closes")
		}
	}
	const cellsPerJob = 1 << 15
	parallel.Map(slices.Collect(slices.Chunk(s.Cells, cellsPerJob)), func(cells []Cell) struct{} {
		for i := range cells {
			cells[i].Number = parseNumber(s.cellText(cells[i]))
		}
		return struct{}{}
	})
	return &Book{Sheets: []*Sheet{&s.Sheet}}, nil
}

// newScanner returns a scanner with the separator of a first line such as "sep=;", or else the separator that splits
// the most leading records.
func newScanner(text string) scanner {
	start := scanner{text: text, isQuoted: true, separator: ',', line: 1}
	first := text[:strings.IndexAny(text[:min(len(text), 64)]+"\n", "\r\n")]
	directive := strings.Trim(first, `"`)
	if len(directive) == len("sep=;") && strings.EqualFold(directive[:len("sep=")], "sep=") {
		start.separator = directive[len("sep=")]
		start.offset = len(first) + lineEndingLength(text[len(first):])
		start.line = 2
		return start
	}
	best := start
	_, bestCount := start.countSplitRecords()
	for _, separator := range []byte{';', '\t'} {
		start.separator = separator
		splitsFirst, records := start.countSplitRecords()
		if splitsFirst && records > bestCount {
			best, bestCount = start, records
		}
	}
	return best
}

// countSplitRecords reports whether the separator splits the first non-blank record, and counts the leading records
// that it splits. It scans a copy of s.
func (s scanner) countSplitRecords() (first bool, records int) {
	const maxSampleRows, maxSampleBytes = 20, 1 << 18
	s.text = s.text[:min(len(s.text), maxSampleBytes)]
	for len(s.Rows) < maxSampleRows && s.offset < len(s.text) {
		start, rowIndex := s.offset, len(s.Rows)
		if !s.scanRecord() {
			break
		}
		if len(s.Rows) == rowIndex {
			continue
		}
		leading := s.Cells[s.Rows[rowIndex].start]
		if int(leading.start) > start || int(leading.end) < len(s.text) && s.text[leading.end] == s.separator {
			first = first || rowIndex == 0
			records++
		}
	}
	return first, records
}

// scanRecord scans one record. It returns false if a quote is not closed.
func (s *scanner) scanRecord() bool {
	text, i, separator := s.text, s.offset, s.separator
	s.record++
	current := Row{Number: s.record, line: s.line, start: narrow[int32](len(s.Cells))}
	for column := int32(1); ; column++ {
		start := i
		if i < len(text) && text[i] == '"' {
			length := quotedLength(text[i:])
			if length < 0 {
				return false
			}
			i += length
			s.line += narrow[int32](countLineBreaks(text[start:i]))
		}
		for i < len(text) && text[i] != separator && text[i] != '\n' && text[i] != '\r' {
			i++
		}
		field := Cell{start: narrow[uint32](start), end: narrow[uint32](i), Row: s.record, Column: column}
		if i > start && (text[start] > '"' && text[start] <= '~' || s.cellText(field) != "") {
			s.Cells = append(s.Cells, field)
		}
		if i == len(text) || text[i] != separator {
			break
		}
		i++
	}
	current.end = narrow[int32](len(s.Cells))
	if current.end > current.start {
		s.Rows = append(s.Rows, current)
	}
	s.offset = i + lineEndingLength(text[i:])
	s.line++
	return true
}

// lineEndingLength returns the length of the line ending at the start of text. Python's csv module writes CR CR LF to
// a file that is opened in text mode on Windows.
func lineEndingLength(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return len("\r\n")
	case strings.HasPrefix(text, "\r\r\n"):
		return len("\r\r\n")
	default:
		return min(len(text), 1)
	}
}

func countLineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n") - strings.Count(text, "\r\r\n")
}

// quotedLength returns the length of the quoted part that starts a text, or -1 if it has no end.
func quotedLength(text string) int {
	for i := 1; ; i++ {
		next := strings.IndexByte(text[i:], '"')
		if next < 0 {
			return -1
		}
		i += next + 1
		if i == len(text) || text[i] != '"' {
			return i
		}
	}
}

// unquote returns a field's text. As in a spreadsheet, what follows the closing quote is part of it.
func unquote(field string) string {
	if field[0] != '"' {
		return field
	}
	length := quotedLength(field)
	return document.NormalizeNewlines(strings.ReplaceAll(field[1:length-1], `""`, `"`)) + field[length:]
}
