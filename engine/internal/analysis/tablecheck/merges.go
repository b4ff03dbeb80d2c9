package tablecheck

import (
	"cmp"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// verticalMerges maps a column to its merged ranges that span several rows, sorted by top row.
type verticalMerges map[int32][]table.Range

func (c *checker) findVerticalMerges(columns columnSet) verticalMerges {
	merges := verticalMerges{}
	for _, merged := range c.view.Merges {
		if merged.Bottom > merged.Top && columns.contains(merged.Left) {
			merges[merged.Left] = append(merges[merged.Left], merged)
		}
	}
	for _, ranges := range merges {
		slices.SortFunc(ranges, func(a, b table.Range) int { return cmp.Compare(a.Top, b.Top) })
	}
	return merges
}

// resolveMergedValue returns the value of row in column. A blank cell in one of ranges has that range's value.
func (c *checker) resolveMergedValue(row table.Row, column int32, ranges []table.Range) table.Value {
	value := c.view.RowValue(row, column)
	compareTop := func(merged table.Range, number int32) int { return cmp.Compare(merged.Top, number) }
	next, _ := slices.BinarySearchFunc(ranges, row.Number, compareTop)
	if !value.IsBlank() || next == 0 || ranges[next-1].Bottom < row.Number {
		return value
	}
	return c.view.At(ranges[next-1].Top, column)
}
