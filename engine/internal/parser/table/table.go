// Package table reads CSV and xlsx files into one compact representation. Only non-blank cells are stored, so memory
// depends on the content of a sheet and not on its declared size.
package table

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Book is a workbook. A CSV file is a Book with a single sheet named "".
type Book struct {
	Sheets []*Sheet
}

// Sheet is a sparse grid of cells. Row and column numbers are 1-based.
type Sheet struct {
	Name string
	// Cells has the non-blank cells in row-major order, and Rows the rows that contain any.
	Cells []Cell
	Rows  []Row
	// Merges has the ranges of merged cells.
	Merges []Range

	// text is the buffer that the cells' offsets refer to.
	text string
	// isQuoted is true if the offsets delimit raw CSV fields, which may be in quotes.
	isQuoted bool
	// headerFooterTexts is the text of the printed page header and footer.
	headerFooterTexts []string
}

// Cell is a non-blank cell. It contains no pointers, so the garbage collector does not scan a sheet's cells.
type Cell struct {
	// Number is NaN for text.
	Number      float64
	start, end  uint32
	Row, Column int32
}

// Row is a row with at least one non-blank cell. Its cells are Sheet.Cells[start:end].
type Row struct {
	Number     int32
	line       int32
	start, end int32
}

// DetectFormat returns "csv" or "xlsx" if name has that extension, ignoring case, and otherwise "".
func DetectFormat(name string) string {
	format := strings.TrimPrefix(strings.ToLower(path.Ext(name)), ".")
	if format == "csv" || format == "xlsx" {
		return format
	}
	return ""
}

// Read reads file as a workbook if name ends in ".xlsx", and otherwise as CSV. Its error is a [*document.ReadError].
func Read(name string, file *io.SectionReader, lim *limits.Limits) (*Book, error) {
	if DetectFormat(name) == "xlsx" {
		return readXLSX(file, lim)
	}
	return readCSV(file, lim)
}

// Sheet returns the sheet of that name, or nil.
func (b *Book) Sheet(name string) *Sheet {
	if i := slices.IndexFunc(b.Sheets, func(sheet *Sheet) bool { return sheet.Name == name }); i >= 0 {
		return b.Sheets[i]
	}
	return nil
}

// Names returns the names of the sheets, in order.
func (b *Book) Names() []string {
	names := make([]string, len(b.Sheets))
	for i, sheet := range b.Sheets {
		names[i] = sheet.Name
	}
	return names
}

// Equal reports whether two books have the same sheet names, and the same value in every cell.
func (b *Book) Equal(other *Book) bool {
	return slices.EqualFunc(b.Sheets, other.Sheets, func(left, right *Sheet) bool {
		return left.Name == right.Name && slices.EqualFunc(left.Cells, right.Cells, func(x, y Cell) bool {
			return x.Row == y.Row && x.Column == y.Column && left.CellValue(x).exactKey() == right.CellValue(y).exactKey()
		})
	})
}

// At returns the value of a cell.
func (s *Sheet) At(rowNumber, column int32) Value {
	if i, found := s.FindRow(rowNumber); found {
		return s.RowValue(s.Rows[i], column)
	}
	return NewBlank()
}

// Numbers returns the distinct numbers within a range, sorted.
func (s *Sheet) Numbers(area Range) []float64 {
	var numbers []float64
	first, _ := s.FindRow(area.Top)
	for _, r := range s.Rows[first:] {
		if r.Number > area.Bottom {
			break
		}
		for _, c := range s.RowCells(r) {
			if c.IsNumber() && area.Overlaps(c.Range()) {
				numbers = append(numbers, c.Number)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// RowCells returns the non-blank cells of r.
func (s *Sheet) RowCells(r Row) []Cell { return s.Cells[r.start:r.end] }

// FindRow returns the index in Rows at which the row with number is or would be, and whether it exists.
func (s *Sheet) FindRow(number int32) (int, bool) {
	return slices.BinarySearchFunc(s.Rows, number, func(r Row, number int32) int { return cmp.Compare(r.Number, number) })
}

// RowValue returns the value of r in column.
func (s *Sheet) RowValue(r Row, column int32) Value {
	cells := s.RowCells(r)
	if i := int(column) - 1; i < len(cells) && cells[i].Column == column { // fast path for a row without gaps
		return s.CellValue(cells[i])
	}
	compareColumn := func(c Cell, column int32) int { return cmp.Compare(c.Column, column) }
	if i, found := slices.BinarySearchFunc(cells, column, compareColumn); found {
		return s.CellValue(cells[i])
	}
	return NewBlank()
}

// LineNumber returns the line of the file on which a row starts. For a blank row it is computed from the nearest row.
func (s *Sheet) LineNumber(number int32) int32 {
	if len(s.Rows) == 0 {
		return number
	}
	i, _ := s.FindRow(number)
	nearest := s.Rows[min(i, len(s.Rows)-1)]
	return nearest.line + number - nearest.Number
}

// MaxColumn returns the last column in which any of rows has a value.
func (s *Sheet) MaxColumn(rows []Row) (last int32) {
	for _, r := range rows {
		last = max(last, s.Cells[r.end-1].Column)
	}
	return last
}

// narrow converts a count or an offset, which the size limits keep below 2 GiB.
func narrow[T int32 | uint32](n int) T { return T(n) }
