package tablecheck

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// maxCorruptions is the number of corruptions that are returned for one check, such as one for each bound of a range.
const maxCorruptions = 2

// mutation returns the new text of a cell, or false if it does not apply to the cell.
type mutation func(sheet *table.Sheet, cell table.Cell) (text string, applies bool)

// FindCorruptions returns lists of edits, each of which makes the table fail the check spec. It prefers edits that
// leave every cell parsable, because a reader that merely crashes on a blank or a word has not checked the rule.
func FindCorruptions(ctx context.Context, spec *Spec, books map[string]*table.Book) ([][]table.Edit, error) {
	search := corruptionSearch{spec: *spec, books: books}
	search.spec.MaxViolations = 1
	var corruptions [][]table.Edit
	for _, mutations := range [][]mutation{
		{search.newOutlier(1), search.newOutlier(-1), addFraction, copyNeighbor},
		{newConstant(""), newConstant("corrupted")},
	} {
		for _, mutate := range mutations {
			edits := search.findEdits(ctx, mutate)
			if edits != nil {
				corruptions = append(corruptions, edits)
			}
			if len(corruptions) == maxCorruptions {
				break
			}
		}
		if len(corruptions) > 0 {
			break
		}
	}
	return corruptions, ctx.Err()
}

type corruptionSearch struct {
	spec  Spec
	books map[string]*table.Book
}

// findEdits applies mutate to one row at a time, and returns the minimized edits of the first that fails the check.
func (s *corruptionSearch) findEdits(ctx context.Context, mutate mutation) []table.Edit {
	selector := checker{Spec: &s.spec}
	for _, sheet := range selector.selectSheets(s.books[s.spec.Path]) {
		for _, row := range sampleRows(sheet.View(s.spec.Layout)) {
			var edits []table.Edit
			for _, cell := range sheet.RowCells(row) {
				if text, applies := mutate(sheet, cell); applies {
					address := table.FormatAddress(cell.Row, cell.Column)
					edits = append(edits, table.Edit{Sheet: sheet.Name, Cell: address, Text: text})
				}
			}
			if edits = s.minimize(ctx, edits); edits != nil {
				return edits
			}
		}
	}
	return nil
}

// sampleRows returns the last, middle and first data rows, and then the header rows.
func sampleRows(view table.View) []table.Row {
	if len(view.Data) == 0 {
		return view.Header
	}
	data := slices.Compact([]table.Row{view.Data[len(view.Data)-1], view.Data[len(view.Data)/2], view.Data[0]})
	return append(data, view.Header...)
}

// minimize returns a subset of edits that fails the check, or nil if it finds none. It tries the right half first,
// because the left columns are usually keys.
func (s *corruptionSearch) minimize(ctx context.Context, edits []table.Edit) []table.Edit {
	if len(edits) == 0 {
		return nil
	}
	// Equal changes to two columns can cancel out, so a short row is also tried one cell at a time.
	const maxSingleEdits = 8
	if len(edits) <= maxSingleEdits {
		for i := range slices.Backward(edits) {
			if s.isViolatedBy(ctx, edits[i:i+1]) {
				return edits[i : i+1]
			}
		}
	}
	if !s.isViolatedBy(ctx, edits) {
		return nil
	}
	if len(edits) > maxSingleEdits {
		for _, half := range [][]table.Edit{edits[len(edits)/2:], edits[:len(edits)/2]} {
			if subset := s.minimize(ctx, half); subset != nil {
				return subset
			}
		}
	}
	return edits
}

func (s *corruptionSearch) isViolatedBy(ctx context.Context, edits []table.Edit) bool {
	books := maps.Clone(s.books)
	books[s.spec.Path] = books[s.spec.Path].WithEdits(edits)
	result, err := Check(ctx, &s.spec, books)
	return err == nil && len(result.Violations)+len(result.Unknown) > 0
}

// newOutlier returns a mutation to an integer of the given sign that is far beyond the cell and the check's bounds.
func (s *corruptionSearch) newOutlier(sign float64) mutation {
	const factor = 1000
	return func(_ *table.Sheet, cell table.Cell) (string, bool) {
		magnitude := math.Abs(cell.Number)
		for _, bound := range []float64{s.spec.Min, s.spec.Max} {
			if !math.IsInf(bound, 0) {
				magnitude = max(magnitude, math.Abs(bound))
			}
		}
		return table.Value{Number: sign * factor * math.Ceil(magnitude+1)}.String(), cell.IsNumber()
	}
}

func addFraction(_ *table.Sheet, cell table.Cell) (string, bool) {
	const fraction, decimalCount = 0.4321098765, 10
	return strconv.FormatFloat(math.Floor(cell.Number)+fraction, 'f', decimalCount, 64), cell.IsNumber()
}

// copyNeighbor repeats the value of the previous row.
func copyNeighbor(sheet *table.Sheet, cell table.Cell) (string, bool) {
	above := sheet.At(cell.Row-1, cell.Column)
	return above.String(), !above.IsBlank() && above.IsNumber() == cell.IsNumber()
}

func newConstant(text string) mutation {
	return func(*table.Sheet, table.Cell) (string, bool) { return text, true }
}
