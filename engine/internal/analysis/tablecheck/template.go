package tablecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// checkTemplate compares every sheet of book with the sheet of the same name in template.
func (c *checker) checkTemplate(book, template *table.Book) error {
	var freeRanges []table.Reference
	for _, text := range c.Free {
		reference, ok := table.ParseReference(text)
		if !ok {
			return fmt.Errorf("%s is no range", message.Quote(text))
		}
		freeRanges = append(freeRanges, reference)
	}
	actualNames, expectedNames := book.Names(), template.Names()
	if !slices.Equal(actualNames, expectedNames) {
		c.Total++
		c.Violations = append(c.Violations,
			Violation{Cause: "sheets", Line: 1, Value: formatNames(actualNames), Other: formatNames(expectedNames)})
	}
	c.Unfilled = true
	for _, sheet := range book.Sheets {
		expected := template.Sheet(sheet.Name)
		c.Unfilled = c.Unfilled && !slices.ContainsFunc(sheet.Cells, func(cell table.Cell) bool {
			return expected == nil || !c.isEqualValue(sheet.CellValue(cell), expected.At(cell.Row, cell.Column))
		})
		if expected != nil {
			c.view = sheet.View(c.Layout)
			c.compareSheet(expected, findExemptRanges(expected, freeRanges))
		}
	}
	return nil
}

func formatNames(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = message.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

func (c *checker) isEqualValue(a, b table.Value) bool {
	if a.IsNumber() && b.IsNumber() {
		return c.isClose(a.Number, b.Number)
	}
	return a.NormalizedKey() == b.NormalizedKey()
}

// findExemptRanges returns the ranges of template that are not compared: its free ranges, and all rows from the
// first "..." placeholder down.
func findExemptRanges(template *table.Sheet, freeRanges []table.Reference) (exempt []table.Range) {
	for _, reference := range freeRanges {
		if !reference.HasSheet || reference.Sheet == template.Name {
			exempt = append(exempt, reference.Range)
		}
	}
	for _, cell := range template.Cells {
		text := template.CellValue(cell).NormalizedKey().Text // normalization expands … to three dots
		if len(text) >= len("...") && strings.Trim(text, ".") == "" {
			return append(exempt, table.Range{Top: cell.Row, Left: 1, Bottom: table.Unbounded, Right: table.Unbounded})
		}
	}
	return exempt
}

// difference is a cell at which a sheet differs from its template.
type difference struct {
	row, column int32
	violation   Violation
}

// compareSheet reports the first difference from template in each row of c.view.
func (c *checker) compareSheet(template *table.Sheet, exempt []table.Range) {
	isCompared := func(area table.Range) bool { return !slices.ContainsFunc(exempt, area.Overlaps) }
	var differences []difference
	// addFirstInEachRow adds the first cell in each row of sheet for which findCause returns a cause.
	addFirstInEachRow := func(sheet *table.Sheet, findCause func(table.Cell) string) {
		lastRow := int32(0)
		for _, cell := range sheet.Cells {
			if cell.Row == lastRow {
				continue
			}
			cause := findCause(cell)
			if cause != "" && isCompared(cell.Range()) {
				violation := Violation{Cause: cause, Other: template.At(cell.Row, cell.Column).String()}
				differences = append(differences, difference{cell.Row, cell.Column, violation})
				lastRow = cell.Row
			}
		}
	}
	addFirstInEachRow(template, func(cell table.Cell) string {
		if i, exists := c.view.FindRow(cell.Row); !exists && i < len(c.view.Rows) {
			return "blank-row"
		}
		return causeUnless(c.isEqualValue(c.view.At(cell.Row, cell.Column), template.CellValue(cell)), "changed")
	})
	isMerged := map[table.Range]bool{}
	for _, merged := range c.view.Merges {
		isMerged[merged] = true
	}
	width := template.MaxColumn(template.Rows)
	for _, merged := range template.Merges {
		width = max(width, merged.Right)
		if !isMerged[merged] && isCompared(merged) {
			violation := Violation{Cause: "unmerged", Other: merged.String()}
			differences = append(differences, difference{merged.Top, merged.Left, violation})
		}
	}
	addFirstInEachRow(c.view.Sheet, func(cell table.Cell) string { return causeUnless(cell.Column <= width, "beyond") })
	slices.SortStableFunc(differences, func(a, b difference) int { return cmp.Compare(a.row, b.row) })
	for _, first := range slices.CompactFunc(differences, func(a, b difference) bool { return a.row == b.row }) {
		c.addViolation(first.row, first.column, first.violation)
	}
}
