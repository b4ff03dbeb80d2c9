package tablecheck

import (
	"maps"
	"math"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// Spec is one check of a table. Each kind uses only some of the fields.
type Spec struct {
	table.Layout
	Path string `json:"path"`
	Kind string `json:"kind"`
	// Sheet is a sheet name, "*" for every sheet, or nil for the first.
	Sheet     *string `json:"sheet"`
	Tolerance float64 `json:"tolerance"`
	// MaxViolations is the number of violations that are listed. Later ones are only counted.
	MaxViolations int `json:"most"`

	Columns    []string `json:"columns"`
	Names      []string `json:"names"`
	Min        float64  `json:"min"`
	Max        float64  `json:"max"`
	AllowBlank bool     `json:"allow_blank"`
	Values     []string `json:"values"`
	Direction  string   `json:"direction"`
	Strict     bool     `json:"strict"`
	GroupBy    *string  `json:"group_by"`
	PerRow     bool     `json:"per_row"`

	CEL      string            `json:"cel"`
	With     map[string]string `json:"with"`
	Template string            `json:"template"`
	Free     []string          `json:"free"`
}

// NewSpec returns a Spec with the default of every field.
func NewSpec() Spec {
	return Spec{Layout: table.DefaultLayout(), MaxViolations: math.MaxInt, Min: math.Inf(-1), Max: math.Inf(1)}
}

// Paths returns the files that the check reads.
func (s *Spec) Paths() []string {
	paths := append([]string{s.Path}, slices.Sorted(maps.Values(s.With))...)
	if s.Kind == "template" {
		paths = append(paths, s.Template)
	}
	return paths
}

// epsilon is the maximum relative error of one float64 operation.
const epsilon = 0x1p-52

// exceeds reports whether a - b is greater than the tolerance plus the rounding error of the subtraction.
func (s *Spec) exceeds(a, b float64) bool {
	return a > b && a-b > s.Tolerance+min(s.Tolerance, epsilon*(math.Abs(a)+s.Tolerance))
}

func (s *Spec) isClose(a, b float64) bool { return !s.exceeds(a, b) && !s.exceeds(b, a) }

// isInRange reports whether a value within uncertainty of number is between Min and Max.
func (s *Spec) isInRange(number, uncertainty float64) bool {
	return !s.exceeds(number-uncertainty, s.Max) && !s.exceeds(s.Min, number+uncertainty)
}

// isOrdered reports whether next may follow previous in a monotonic column.
func (s *Spec) isOrdered(previous, next float64) bool {
	if s.Direction == "down" {
		previous, next = next, previous
	}
	return next > previous || !s.Strict && !s.exceeds(previous, next)
}
