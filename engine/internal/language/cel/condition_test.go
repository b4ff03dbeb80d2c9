package cel

import (
	"context"
	"errors"
	"testing"
)

// sequenceRecords is a table of that many rows, whose field n is the row's index.
type sequenceRecords int

func (c sequenceRecords) Len() int { return int(c) }

func (sequenceRecords) Names() []string { return []string{"n"} }

func (sequenceRecords) Field(index int, name string) (Field, bool) {
	return Field{Number: float64(index)}, name == "n"
}

func TestConditionCostLimit(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for source, expected := range map[string]error{
		"rows.all(a, a.n >= 0)":                                nil,
		"size(rows.map(a, a.n + 1.0)) == 1000":                 nil,
		"(rows + rows)[1001].n == 1.0 + row.n":                 nil,
		"rows.exists_one(a, a.n in [7.0])":                     nil,
		"rows.all(a, rows.all(b, a.n >= 0))":                   ErrCostLimit,
		"size(rows.map(a, rows.filter(b, false))) > 0":         ErrCostLimit,
		"rows.all(a, size(rows + rows) > 0) || size(rows) > 0": ErrCostLimit,
	} {
		condition, err := NewCondition(source, sequenceRecords(1000), nil, 100_000)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := condition.Evaluate(t.Context(), 0); !errors.Is(err, expected) || result != (expected == nil) {
			t.Errorf("%s gives %v, %v", source, result, err)
		}
		if _, err := condition.Evaluate(canceled, 0); err == nil {
			t.Errorf("%s continues after the context is canceled", source)
		}
	}
}
