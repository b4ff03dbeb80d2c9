package tablecheck

import (
	"cmp"
	"math"
	"strconv"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// total is a compensated sum: carry accumulates the rounding error of each addition.
type total struct {
	sum, carry float64
	// rowNumber is the row at which a violation is reported, or 0 for the whole sheet.
	rowNumber int32
	group     string
	// hasText is true if one of the cells is not a number.
	hasText bool
}

func (t *total) add(number float64) {
	sum := t.sum + number
	added := sum - t.sum
	t.carry = t.carry + (t.sum - (sum - added)) + (number - added)
	t.sum = sum
}

// checkSum checks the sum of the selected cells of each row, of each group, or of the sheet.
func (c *checker) checkSum() {
	var groupBy columnSet
	if c.GroupBy != nil {
		groupBy = c.selectColumns("group_by", []string{*c.GroupBy})
		if len(groupBy.columns) > 1 {
			c.addUnknownColumn("group_by", *c.GroupBy, groupBy.columns)
		}
		if len(c.Unknown) > 0 {
			return
		}
	}
	merges := c.findVerticalMerges(groupBy)
	var groupTotals []total
	groupIndexes := map[table.Key]int{}
	current := &total{}
	addCell := cellRule{validate: func(cell table.Cell) string {
		current.add(cell.Number)
		return causeUnless(cell.IsNumber(), "text")
	}}
	for _, row := range c.view.Data {
		if c.GroupBy != nil {
			column := groupBy.columns[0]
			label := c.resolveMergedValue(row, column, merges[column])
			key := label.NormalizedKey()
			index, ok := groupIndexes[key]
			if !ok {
				index = len(groupTotals)
				groupIndexes[key] = index
				groupTotals = append(groupTotals, total{rowNumber: row.Number, group: label.String()})
			}
			current = &groupTotals[index]
		}
		if !c.checkRow(row, addCell) {
			current.hasText = true
		}
		if c.PerRow {
			current.rowNumber = row.Number
			c.checkTotal(*current, "row-total")
			*current = total{}
		}
	}
	for _, groupTotal := range groupTotals {
		c.checkTotal(groupTotal, "group-total")
	}
	if c.GroupBy == nil && !c.PerRow {
		c.checkTotal(*current, "total")
	}
}

func (c *checker) checkTotal(t total, cause string) {
	if t.hasText {
		return
	}
	if math.IsNaN(t.carry) { // the sum overflowed
		t.carry = 0
	}
	c.checkAggregate(t.rowNumber, cause, t.sum+t.carry, t.group)
}

// checkAggregate reports a computed number that is out of range. It allows for the rounding of the operands.
func (c *checker) checkAggregate(rowNumber int32, cause string, number float64, other string) {
	if c.isInRange(number, epsilon*min(math.Abs(number), math.MaxFloat64)) {
		return
	}
	const significantDigits = 15
	rounded := strconv.FormatFloat(number, 'g', significantDigits, 64)
	shortest := table.Value{Number: table.ParseValue(rounded).Number}.String() // "" for an infinity
	c.addViolation(rowNumber, 0, Violation{Cause: cause, Value: cmp.Or(shortest, rounded), Other: other})
}
