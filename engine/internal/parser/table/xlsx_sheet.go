package table

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/parser/ooxml"
)

// The size of a worksheet.
const (
	lastRow    = 1 << 20
	lastColumn = 1 << 14
)

const cellsPerBlock = 1 << 14

// sheetReader handles the XML tokens of one worksheet.
type sheetReader struct {
	*workbookReader
	sheet *Sheet
	// fullBlocks has the cells that precede sheet.Cells. One growing slice would need four times the memory.
	fullBlocks [][]Cell
	// newSectionReader is the name of the open child of the root, and element that of the innermost open element.
	section, element string
	depth            int
	row, column      int32
	cellType         string
	stored           []byte
	inline           richText
}

func (w *workbookReader) readSheet(entry sheetEntry) (*Sheet, error) {
	r := &sheetReader{workbookReader: w, sheet: &Sheet{Name: entry.name}}
	if err := w.Walk(entry.part, r.handleToken); err != nil {
		return nil, err
	}
	return r.sheet, r.buildRowIndex()
}

func (r *sheetReader) handleToken(token xml.Token) error {
	r.inline.handleToken(token)
	switch token := token.(type) {
	case xml.StartElement:
		r.element = token.Name.Local
		r.depth++
		if r.depth == 1 && r.element != "worksheet" {
			return fmt.Errorf("the root is %s, not a worksheet", message.Quote(r.element))
		}
		if r.depth == 2 {
			r.section = r.element
		}
		return r.startElement(token)
	case xml.EndElement:
		r.depth--
		r.element = ""
		if r.section == "sheetData" && token.Name.Local == "c" {
			return r.endCell()
		}
	case xml.CharData:
		if r.element == "v" {
			r.stored = append(r.stored, token...)
		} else if r.section == "headerFooter" {
			r.sheet.headerFooterTexts = append(r.sheet.headerFooterTexts, string(token))
		}
	}
	return nil
}

// startElement handles a row, a cell or a merged range. A row or cell without an address follows the previous one.
func (r *sheetReader) startElement(element xml.StartElement) error {
	reference := ooxml.Attribute(element, "r")
	switch {
	case r.section == "sheetData" && r.element == "row":
		r.row++
		r.column = 0
		if reference != "" {
			r.row, _ = parseAddress(reference)
		}
	case r.section == "sheetData" && r.element == "c":
		r.cellType = ooxml.Attribute(element, "t")
		r.stored = r.stored[:0]
		r.inline.text = r.inline.text[:0]
		r.column++
		if reference != "" {
			r.row, r.column = parseAddress(reference)
		}
		if r.row < 1 || r.row > lastRow || r.column < 1 || r.column > lastColumn {
			return fmt.Errorf("the cell %s lies outside any sheet",
				message.Quote(cmp.Or(reference, FormatAddress(r.row, r.column))))
		}
	case r.section == "mergeCells" && r.element == "mergeCell":
		reference = ooxml.Attribute(element, "ref")
		merged, ok := ParseRange(reference)
		if !ok {
			return fmt.Errorf("the merged range %s is no range", message.Quote(reference))
		}
		merged.Bottom, merged.Right = min(merged.Bottom, lastRow), min(merged.Right, lastColumn)
		r.sheet.Merges = append(r.sheet.Merges, merged)
		r.cellCount++
		return r.checkLimits(r.cellCount, r.byteCount)
	}
	return nil
}

// endCell stores the current cell unless it is blank. The value of a formula is its cached result.
func (r *sheetReader) endCell() error {
	var cell Cell
	switch stored := strings.TrimSpace(string(r.stored)); {
	case stored == "":
		cell = r.newTextCell(r.inline.flush())
	case r.cellType == "s":
		i, err := strconv.Atoi(stored)
		if err != nil || i < 0 || i >= len(r.sharedStrings) {
			return fmt.Errorf("the cell %s names a shared string that does not exist", FormatAddress(r.row, r.column))
		}
		cell = r.sharedStrings[i]
	case r.cellType == "b" && (stored == "0" || stored == "false"):
		cell = r.newTextCell("FALSE")
	case r.cellType == "b":
		cell = r.newTextCell("TRUE")
	default:
		cell.Number = parseNumber(stored)
		if math.IsNaN(cell.Number) || r.cellType != "" && r.cellType != "n" {
			cell = r.newTextCell(stored)
		}
	}
	if cell.start == cell.end && !cell.IsNumber() {
		return nil
	}
	cell.Row, cell.Column = r.row, r.column
	if len(r.sheet.Cells) == cellsPerBlock {
		r.fullBlocks = append(r.fullBlocks, r.sheet.Cells)
		r.sheet.Cells = make([]Cell, 0, cellsPerBlock)
	}
	r.sheet.Cells = append(r.sheet.Cells, cell)
	r.cellCount++
	r.byteCount += int(cell.end - cell.start)
	return r.checkLimits(r.cellCount, r.byteCount)
}

// buildRowIndex sorts the cells in row-major order, and builds sheet.Rows.
func (r *sheetReader) buildRowIndex() error {
	s := r.sheet
	s.Cells = slices.Concat(append(r.fullBlocks, s.Cells)...)
	r.fullBlocks = nil
	compareCells := func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column)) }
	slices.SortFunc(s.Cells, compareCells)
	for i, c := range s.Cells {
		if i > 0 && compareCells(s.Cells[i-1], c) == 0 {
			return r.Damaged("the sheet %q has two values for %s", s.Name, FormatAddress(c.Row, c.Column))
		}
		if i == 0 || s.Cells[i-1].Row != c.Row {
			s.Rows = append(s.Rows, Row{Number: c.Row, line: c.Row, start: narrow[int32](i)})
		}
		s.Rows[len(s.Rows)-1].end = narrow[int32](i + 1)
	}
	return nil
}
