package tablecheck

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// checkUnique reports each row whose selected values equal those of an earlier row.
// It uses an open-addressing hash table of row indexes, so that it stores no copy of the values.
func (c *checker) checkUnique() {
	type slot struct {
		hash uint32
		// ordinal is the row's index in c.view.Data plus 1, or 0 in an empty slot.
		ordinal int32
	}
	rows := c.view.Data
	slots := make([]slot, 2<<bits.Len(uint(len(rows))))
	mask := narrow[uint32](len(slots) - 1)
	seed := maphash.MakeSeed()
	merges := c.findVerticalMerges(c.selected)
	var key, otherKey []keyPart
	for index, row := range rows {
		key = c.appendRowKey(key[:0], row, merges)
		hash := hashRowKey(seed, key)
		i := hash & mask
		for ; slots[i].ordinal > 0; i = (i + 1) & mask {
			if slots[i].hash != hash {
				continue
			}
			otherKey = c.appendRowKey(otherKey[:0], rows[slots[i].ordinal-1], merges)
			if slices.Equal(key, otherKey) {
				break
			}
		}
		if slots[i].ordinal == 0 {
			slots[i] = slot{hash, narrow[int32](index + 1)}
			continue
		}
		firstRow := strconv.Itoa(int(rows[slots[i].ordinal-1].Number))
		c.addViolation(row.Number, 0, Violation{Cause: "repeat", Value: c.formatRow(row, merges), Other: firstRow})
	}
}

// keyPart is the value of a row in one selected column.
type keyPart struct {
	table.Key
	column int32
}

func (c *checker) appendRowKey(parts []keyPart, row table.Row, merges verticalMerges) []keyPart {
	for _, cell := range c.candidateCells(row) {
		if c.selected.contains(cell.Column) && merges[cell.Column] == nil {
			parts = append(parts, keyPart{c.view.CellValue(cell).NormalizedKey(), cell.Column})
		}
	}
	for column, ranges := range merges {
		parts = append(parts, keyPart{c.resolveMergedValue(row, column, ranges).NormalizedKey(), column})
	}
	if len(merges) > 1 {
		slices.SortFunc(parts, func(a, b keyPart) int { return cmp.Compare(a.column, b.column) })
	}
	return parts
}

func hashRowKey(seed maphash.Seed, key []keyPart) uint32 {
	const oddMultiplier = 0x9e3779b97f4a7c15
	var hash uint64
	for _, part := range key {
		hash = (bits.RotateLeft64(hash, 27) ^ math.Float64bits(part.Number+0)) * oddMultiplier // + 0 turns -0 into 0
		if part.Text != "" {
			hash ^= maphash.String(seed, part.Text)
		}
	}
	return uint32(maphash.Comparable(seed, hash)) //nolint:gosec // any 32 bits will do
}

// formatRow lists the values of row in the first selected columns.
func (c *checker) formatRow(row table.Row, merges verticalMerges) string {
	const maxValues = 8
	var values []string
	for _, column := range c.selected.columns[:min(len(c.selected.columns), maxValues)] {
		values = append(values, c.resolveMergedValue(row, column, merges[column]).String())
	}
	return strings.Join(values, ", ")
}
