package table

import "math"

// ColumnProfile summarizes the non-blank cells of one column in the data rows.
type ColumnProfile struct {
	NumberCount, TextCount, DistinctCount int
	HasFraction                           bool
	// Min and Max are the limits of the numbers. They are infinite if there are none.
	Min, Max float64
}

// ProfileColumns returns the profile of each column.
func (v View) ProfileColumns() []ColumnProfile {
	profiles := make([]ColumnProfile, v.Width())
	seen := make([]map[Key]bool, len(profiles))
	for i := range profiles {
		profiles[i].Min, profiles[i].Max, seen[i] = math.Inf(1), math.Inf(-1), map[Key]bool{}
	}
	for _, row := range v.Data {
		for _, cell := range v.RowCells(row) {
			profile, keys := &profiles[cell.Column-1], seen[cell.Column-1]
			keys[v.CellValue(cell).NormalizedKey()] = true
			profile.DistinctCount = len(keys)
			if !cell.IsNumber() {
				profile.TextCount++
				continue
			}
			profile.NumberCount++
			profile.HasFraction = profile.HasFraction || cell.Number != math.Trunc(cell.Number)
			profile.Min, profile.Max = min(profile.Min, cell.Number), max(profile.Max, cell.Number)
		}
	}
	return profiles
}

// Type returns "empty", "text", "mixed", "number" or "integer".
func (p ColumnProfile) Type() string {
	switch {
	case p.NumberCount+p.TextCount == 0:
		return "empty"
	case p.NumberCount == 0:
		return "text"
	case p.TextCount > 0:
		return "mixed"
	case p.HasFraction:
		return "number"
	default:
		return "integer"
	}
}
