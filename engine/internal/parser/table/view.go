package table

import (
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Layout defines the header rows and the data rows of a sheet.
type Layout struct {
	HeaderRows int32 `json:"header_rows"`
	// LastRow is the number of the last data row.
	LastRow int32 `json:"last_row"`
}

// DefaultLayout returns the layout with one header row, in which all other rows are data.
func DefaultLayout() Layout { return Layout{HeaderRows: 1, LastRow: Unbounded} }

// maxTitleRows is the number of leading rows that are searched for a header.
const maxTitleRows = 5

// View is a sheet that is split into header rows and data rows.
type View struct {
	*Sheet
	Header, Data []Row
}

// View splits the sheet by layout. If all header rows are blank and the first non-blank row is all text, the header
// starts at that row.
func (s *Sheet) View(layout Layout) View {
	end := int(layout.HeaderRows)
	if end > 0 && len(s.Rows) > 0 && int(s.Rows[0].Number) > end && s.isTextRow(s.Rows[0]) {
		end += int(s.Rows[0].Number) - 1
	}
	first := s.countRowsUpTo(narrow[int32](min(end, Unbounded)))
	return View{s, s.Rows[:first], s.Rows[first:max(first, s.countRowsUpTo(layout.LastRow))]}
}

func (s *Sheet) countRowsUpTo(number int32) int {
	i, found := s.FindRow(number)
	if found {
		i++
	}
	return i
}

func (s *Sheet) isTextRow(r Row) bool { return !slices.ContainsFunc(s.RowCells(r), Cell.IsNumber) }

// RowCount returns the number of data rows.
func (v View) RowCount() int { return len(v.Data) }

// Width returns the last column that contains a value.
func (v View) Width() int32 { return max(v.MaxColumn(v.Header), v.MaxColumn(v.Data)) }

// HeaderBelowTitle returns the line of a data row that looks like the real header, or 0. Such a row is all text, and
// every row above it has a single cell.
func (v View) HeaderBelowTitle() int32 {
	for i, r := range v.Rows[:min(len(v.Rows), maxTitleRows)] {
		if r.end-r.start > 1 {
			if i > 0 && i >= len(v.Header) && v.isTextRow(r) {
				return r.line
			}
			break
		}
	}
	return 0
}

// FindLineWithName returns the line of one of the first data rows that contains name, as a cell or between separators
// within a cell, or 0.
func (v View) FindLineWithName(name string) int32 {
	isSeparator := func(r rune) bool { return r == ';' || r == '\t' }
	for _, r := range v.Data[:min(len(v.Data), maxTitleRows)] {
		for _, c := range v.RowCells(r) {
			if !c.IsNumber() && slices.Contains(strings.FieldsFunc(v.cellText(c), isSeparator), name) {
				return r.line
			}
		}
	}
	return 0
}

// Names returns the name of each column: its distinct header cells joined by "/". A merged cell applies to every
// column that it spans.
func (v View) Names() []string {
	width := v.Width()
	merges := map[[2]int32]Range{}
	for _, merged := range v.Merges {
		merges[[2]int32{merged.Top, merged.Left}] = merged
	}
	parts, mergedTo := make([][]string, width), make([]int32, width)
	type part struct {
		column int32
		text   string
	}
	seen := map[part]bool{}
	for _, r := range v.Header {
		for _, c := range v.RowCells(r) {
			if mergedTo[c.Column-1] >= c.Row {
				continue
			}
			merged := merges[[2]int32{c.Row, c.Column}]
			text := v.CellValue(c).String()
			normalized := message.NormalizeForComparison(text)
			for i := c.Column - 1; i < min(max(merged.Right, c.Column), width); i++ {
				mergedTo[i] = merged.Bottom
				if !seen[part{i, normalized}] {
					seen[part{i, normalized}] = true
					parts[i] = append(parts[i], text)
				}
			}
		}
	}
	names := make([]string, width)
	for i := range names {
		names[i] = strings.Join(parts[i], "/")
	}
	return names
}

// CountBlanks counts each column's blank cells in the data rows.
func (v View) CountBlanks() []int {
	blanks := slices.Repeat([]int{len(v.Data)}, int(v.Width()))
	for _, r := range v.Data {
		for _, c := range v.RowCells(r) {
			blanks[c.Column-1]--
		}
	}
	return blanks
}

// Sample returns the values of the first data rows.
func (v View) Sample(rowCount int) [][]Value {
	sample, width := make([][]Value, min(rowCount, len(v.Data))), v.Width()
	for i := range sample {
		for column := range width {
			sample[i] = append(sample[i], v.RowValue(v.Data[i], column+1))
		}
	}
	return sample
}

// CheckWidth returns an error if b has too many columns to list, which a few cells far to the right can cause.
func (b *Book) CheckWidth(lim *limits.Limits) error {
	columns := 0
	for _, sheet := range b.Sheets {
		columns += int(sheet.MaxColumn(sheet.Rows))
	}
	if columns > lim.TableColumns {
		return document.NewReadError(document.TooLarge, document.Start,
			"the file has more than %d columns (limit: table_columns)", lim.TableColumns)
	}
	return nil
}
