package tablecheck

import (
	"math"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// cellRule is a condition on each selected cell.
type cellRule struct {
	// validate returns the cause of a non-blank cell's violation, or "".
	validate func(table.Cell) string
	// A number strictly between low and high is valid without a call to validate.
	low, high     float64
	requiresValue bool
}

// checkCells applies rule to every data row.
func (c *checker) checkCells(rule cellRule) {
	for _, row := range c.view.Data {
		c.checkRow(row, rule)
	}
}

// candidateCells returns a prefix of the cells of row that includes all the selected ones.
func (c *checker) candidateCells(row table.Row) []table.Cell {
	cells := c.view.RowCells(row)
	return cells[:min(len(cells), len(c.selected.rank))]
}

// checkRow reports the first selected cell of row that violates rule, or else the first blank one.
func (c *checker) checkRow(row table.Row, rule cellRule) (isValid bool) {
	cells, rank := c.candidateCells(row), c.selected.rank
	filledCount := int32(0) // the number of leading selected columns that have a value
	for i := range cells {
		cell := &cells[i]
		if int(cell.Column) >= len(rank) || rank[cell.Column] == 0 {
			continue
		}
		if rank[cell.Column] == filledCount+1 {
			filledCount++
		}
		if rule.low < cell.Number && cell.Number < rule.high {
			continue
		}
		cause := rule.validate(*cell)
		if cause != "" {
			c.addViolation(cell.Row, cell.Column, Violation{Cause: cause})
			return false
		}
	}
	if rule.requiresValue && int(filledCount) < len(c.selected.columns) {
		c.addViolation(row.Number, c.selected.columns[filledCount], Violation{Cause: "blank"})
		return false
	}
	return true
}

// newNumberValidator returns a validate function that requires a number for which isValid is true.
func newNumberValidator(cause string, isValid func(float64) bool) func(table.Cell) string {
	return func(cell table.Cell) string {
		if !cell.IsNumber() {
			return "text"
		}
		return causeUnless(isValid(cell.Number), cause)
	}
}

// checkCellType accepts every number. A text cell violates it with textCause, unless that is "".
func (c *checker) checkCellType(textCause string, requiresValue bool) {
	validate := func(table.Cell) string { return textCause }
	c.checkCells(cellRule{validate: validate, low: math.Inf(-1), high: math.Inf(1), requiresValue: requiresValue})
}

func (c *checker) checkRange() {
	validate := newNumberValidator("bounds", func(number float64) bool { return c.isInRange(number, 0) })
	c.checkCells(cellRule{validate: validate, low: c.Min, high: c.Max})
}

func (c *checker) checkDecimals(maxDecimals float64) {
	scale := math.Pow(10, maxDecimals)
	c.checkCells(cellRule{validate: newNumberValidator("places", func(number float64) bool {
		scaled := number * scale
		return number == 0 || math.Abs(scaled) >= table.MaxExactInteger/2 ||
			c.isClose(number, math.RoundToEven(scaled)/scale)
	})})
}

func (c *checker) checkAllowedValues() {
	isAllowed := map[table.Key]bool{}
	var numbers []float64
	for _, text := range c.Values {
		value := table.ParseValue(text)
		isAllowed[value.NormalizedKey()] = true
		if math.Abs(value.Number) < table.MaxExactInteger {
			numbers = append(numbers, value.Number)
		}
	}
	slices.Sort(numbers)
	validate := func(cell table.Cell) string {
		i, _ := slices.BinarySearch(numbers, cell.Number)
		isClose := cell.IsNumber() &&
			(i < len(numbers) && c.isClose(cell.Number, numbers[i]) || i > 0 && c.isClose(cell.Number, numbers[i-1]))
		return causeUnless(isClose || isAllowed[c.view.CellValue(cell).NormalizedKey()], "unlisted")
	}
	c.checkCells(cellRule{validate: validate, requiresValue: !isAllowed[table.NewBlank().NormalizedKey()]})
}

// checkMonotonic reports the first cell of each row that is text or is out of order in its column.
func (c *checker) checkMonotonic() {
	lastNumbers := make([]table.Cell, len(c.selected.rank)) // by column; Row is 0 until the column has a number
	for _, row := range c.view.Data {
		var invalid, predecessor table.Cell
		for _, cell := range c.candidateCells(row) {
			if !c.selected.contains(cell.Column) {
				continue
			}
			last := lastNumbers[cell.Column]
			if invalid.Row == 0 && (!cell.IsNumber() || last.Row > 0 && !c.isOrdered(last.Number, cell.Number)) {
				invalid, predecessor = cell, last
			}
			if cell.IsNumber() {
				lastNumbers[cell.Column] = cell
			}
		}
		switch {
		case !invalid.IsNumber():
			c.addViolation(invalid.Row, invalid.Column, Violation{Cause: "text"})
		case invalid.Row > 0:
			other := c.view.CellValue(predecessor).String()
			c.addViolation(invalid.Row, invalid.Column, Violation{Cause: "order", Other: other})
		}
	}
}
