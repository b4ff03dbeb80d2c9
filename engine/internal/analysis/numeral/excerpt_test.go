package numeral_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/numeral"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func TestMatchExcerptsSeparatesCopiedFromInventedNumbers(t *testing.T) {
	const rowCount, columnCount = 448, 300
	random := rand.New(rand.NewPCG(1, 2))
	var cells []numeral.GridCell
	for row := range int32(rowCount) {
		for column := range int32(columnCount) {
			cells = append(cells, numeral.GridCell{Value: 20 * random.Float64(), Row: row, Column: column})
		}
	}
	countMatches := func(format string, values []float64) (matchCount int) {
		var numerals []numeral.Numeral
		for _, value := range values {
			numerals = append(numerals, numeral.Find(fmt.Sprintf(format, value), nil, nil)...)
		}
		for _, isMatched := range numeral.MatchExcerpts(numerals, slices.Clone(cells), limits.Default()) {
			if isMatched {
				matchCount++
			}
		}
		return matchCount
	}
	var rowValues, columnValues, invented []float64
	for i := range 7 {
		rowValues = append(rowValues, cells[40*i].Value)
		columnValues = append(columnValues, cells[40*i*columnCount].Value)
	}
	for range 300 {
		invented = append(invented, 20*random.Float64())
	}
	for _, format := range []string{"%.2f", "%.6f"} {
		for _, copied := range [][]float64{rowValues, columnValues} {
			if matchCount := countMatches(format, copied); matchCount != len(copied) {
				t.Errorf("%s: %d copied numbers match, expected %d", format, matchCount, len(copied))
			}
		}
		matchCount := countMatches(format, invented)
		t.Logf("%s: %d of %d invented numbers match", format, matchCount, len(invented))
		if matchCount > len(invented)/10 {
			t.Errorf("%s: %d of %d invented numbers match, expected at most a tenth", format, matchCount, len(invented))
		}
	}
}
