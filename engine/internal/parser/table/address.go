package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

const (
	letterCount = 26
	// maxColumnLetters is the length of XFD, the last column of a workbook.
	maxColumnLetters = 3
	// Unbounded is the coordinate of an open side of a range.
	Unbounded = math.MaxInt32
)

// Range is a rectangle of cells. Its bounds are inclusive.
type Range struct {
	Top, Left, Bottom, Right int32
}

// AllCells returns the range that contains every cell.
func AllCells() Range { return Range{1, 1, Unbounded, Unbounded} }

// IsCell reports whether the range is one cell.
func (r Range) IsCell() bool { return r.Top == r.Bottom && r.Left == r.Right }

// Range returns the range that contains only c.
func (c Cell) Range() Range { return Range{c.Row, c.Column, c.Row, c.Column} }

// Overlaps reports whether r and other have a cell in common.
func (r Range) Overlaps(other Range) bool {
	return r.Top <= other.Bottom && other.Top <= r.Bottom && r.Left <= other.Right && other.Left <= r.Right
}

func (r Range) String() string {
	return FormatAddress(r.Top, r.Left) + ":" + FormatAddress(r.Bottom, r.Right)
}

// Reference is a range, and the sheet that it names, if any.
type Reference struct {
	Range
	Sheet    string
	HasSheet bool
}

// ParseReference parses B2, B2:D9, B:D or 2:9, with an optional prefix Sheet! or 'Sheet'!.
func ParseReference(text string) (reference Reference, ok bool) {
	if i := strings.LastIndexByte(text, '!'); i >= 0 {
		reference.Sheet, reference.HasSheet, text = text[:i], true, text[i+1:]
		if name := reference.Sheet; len(name) > 1 && name[0] == '\'' && name[len(name)-1] == '\'' {
			reference.Sheet = strings.ReplaceAll(name[1:len(name)-1], "''", "'")
		}
	}
	reference.Range, ok = ParseRange(text)
	return reference, ok
}

// ResolveReference returns the sheet and the range that text refers to. The default sheet is the first.
func (b *Book) ResolveReference(text string) (*Sheet, Range, error) {
	reference, ok := ParseReference(text)
	switch {
	case !ok:
		return nil, Range{}, fmt.Errorf("%s is no address such as B2, B2:D9 or Sheet1!B2", message.Quote(text))
	case !reference.HasSheet:
		return b.Sheets[0], reference.Range, nil
	case b.Sheet(reference.Sheet) == nil:
		return nil, Range{}, fmt.Errorf("there is no sheet %s", message.Quote(reference.Sheet))
	default:
		return b.Sheet(reference.Sheet), reference.Range, nil
	}
}

// ParseRange parses a reference without a sheet name.
func ParseRange(text string) (Range, bool) {
	from, to, isSpan := strings.Cut(text, ":")
	if !isSpan {
		to = from
	}
	top, left := parseAddress(from)
	bottom, right := parseAddress(to)
	area := Range{min(top, bottom), min(left, right), max(top, bottom), max(left, right)}
	switch {
	case area.Top > 0 && area.Left > 0:
	case isSpan && area.Bottom == 0 && area.Left > 0:
		area.Top, area.Bottom = 1, Unbounded
	case isSpan && area.Right == 0 && area.Top > 0:
		area.Left, area.Right = 1, Unbounded
	default:
		return Range{}, false
	}
	return area, true
}

// parseAddress returns 0 for an omitted part, and for both parts if text is invalid.
func parseAddress(text string) (rowNumber, column int32) {
	text = strings.TrimPrefix(text, "$")
	for length := 0; text != "" && length < maxColumnLetters; length++ {
		letter := text[0] | ('a' - 'A')
		if letter < 'a' || letter > 'z' {
			break
		}
		column = column*letterCount + int32(letter-'a') + 1
		text = text[1:]
	}
	if text == "" {
		return 0, column
	}
	number, err := strconv.ParseUint(strings.TrimPrefix(text, "$"), 10, 30)
	if err != nil || number == 0 {
		return 0, 0
	}
	return int32(number), column
}

// FormatColumn returns the letters of a column, such as "AB" for 28.
func FormatColumn(column int32) (name string) {
	for ; column > 0; column = (column - 1) / letterCount {
		name = string('A'+(column-1)%letterCount) + name
	}
	return name
}

// FormatAddress returns the address of a cell, such as "B2".
func FormatAddress(rowNumber, column int32) string {
	return FormatColumn(column) + strconv.Itoa(int(rowNumber))
}
