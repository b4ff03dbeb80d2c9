package numeral

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

const (
	// maxChance is the greatest expected number of accidental matches at which a match counts as an excerpt.
	maxChance = 0.02
	// maxExcerptLength is the number of consecutive numerals that are compared with one row or column.
	maxExcerptLength = 12
	// neighborhood is the radius, in rounding intervals, over which the density of a table's values is estimated.
	neighborhood = 50
)

// GridCell is a number in a table.
type GridCell struct {
	Value       float64
	Row, Column int32
}

// lineMatch is the result of looking up one numeral in the rows, or in the columns, of a table.
type lineMatch struct {
	// lines has the rows or columns that contain a value that rounds to the numeral.
	lines map[int32]bool
	// nearbyDensity is the mean number of cells in each rounding interval near the numeral.
	nearbyDensity float64
}

// MatchExcerpts reports, for each numeral, whether it is part of an excerpt of cells: a run of consecutive numerals
// that all occur in one row or in one column, and that invented numbers are unlikely to reproduce. A precise number
// is an excerpt on its own, whereas a dense table needs several. It sorts cells.
func MatchExcerpts(numerals []Numeral, cells []GridCell, lim *limits.Limits) []bool {
	slices.SortFunc(cells, func(a, b GridCell) int { return cmp.Compare(a.Value, b.Value) })
	matched := make([]bool, len(numerals))
	for _, selectLine := range []func(GridCell) int32{
		func(cell GridCell) int32 { return cell.Row },
		func(cell GridCell) int32 { return cell.Column },
	} {
		allLines := map[int32]bool{}
		for _, cell := range cells {
			allLines[selectLine(cell)] = true
		}
		matches := make([]lineMatch, len(numerals))
		for i, n := range numerals {
			matches[i] = n.findLines(cells, selectLine, lim)
		}
		for start := range matches {
			window := matches[start:min(start+maxExcerptLength, len(matches))]
			for i := range measureExcerpt(window, float64(len(allLines))) {
				matched[start+i] = true
			}
		}
	}
	return matched
}

// measureExcerpt returns the length of the longest prefix of matches that is an excerpt, or 0.
func measureExcerpt(matches []lineMatch, lineCount float64) (length int) {
	shared, chance := matches[0].lines, lineCount
	for i, match := range matches {
		remaining := map[int32]bool{}
		for line := range shared {
			if match.lines[line] {
				remaining[line] = true
			}
		}
		if len(remaining) == 0 {
			break
		}
		shared = remaining
		chance *= min(1, match.nearbyDensity/lineCount)
		if chance <= maxChance {
			length = i + 1
		}
	}
	return length
}

func (n Numeral) findLines(sorted []GridCell, selectLine func(GridCell) int32, lim *limits.Limits) lineMatch {
	const margin = 1 + 1e-6 // allows for the error of converting a bound to binary
	match := lineMatch{lines: map[int32]bool{}}
	for _, scaled := range n.ScaledValues(lim) {
		value, _ := scaled.Float64() // infinite if out of range, which matches no cell
		halfUnit := margin * math.Pow10(int(scaled.Exponent)) / 2
		for _, cell := range selectNear(sorted, value, halfUnit) {
			match.lines[selectLine(cell)] = true
		}
		match.nearbyDensity += float64(len(selectNear(sorted, value, 2*neighborhood*halfUnit))) / (2 * neighborhood)
	}
	return match
}

func selectNear(sorted []GridCell, value, radius float64) []GridCell {
	first := sort.Search(len(sorted), func(i int) bool { return sorted[i].Value >= value-radius })
	end := sort.Search(len(sorted), func(i int) bool { return sorted[i].Value > value+radius })
	return sorted[first:max(first, end)]
}
