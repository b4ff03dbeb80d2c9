package tablecheck

import (
	"context"
	"errors"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/cel"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// The cost limit of an expression on one sheet is baseSteps, plus stepsPerCell for each cell that it can read.
const (
	baseSteps    = 100_000_000
	stepsPerCell = 100
)

// checkExpression evaluates c.CEL for each data row if it refers to `row`, and otherwise once.
func (c *checker) checkExpression(ctx context.Context) error {
	tables := map[string]cel.Records{}
	cellCount := len(c.view.Cells)
	for name, path := range c.With {
		sheet := c.books[path].Sheets[0]
		tables[name] = newRecords(sheet.View(table.DefaultLayout()))
		cellCount += len(sheet.Cells)
	}
	condition, err := cel.NewCondition(c.CEL, newRecords(c.view), tables, baseSteps+stepsPerCell*cellCount)
	if err != nil {
		return err
	}
	evaluateRow := func(index int, rowNumber int32) (shouldContinue bool) {
		isTrue, err := condition.Evaluate(ctx, index)
		if err != nil {
			c.addViolation(rowNumber, 0, Violation{Cause: "error", Value: err.Error()})
		} else if !isTrue {
			c.addViolation(rowNumber, 0, Violation{Cause: "false"})
		}
		return !errors.Is(err, cel.ErrCostLimit) && ctx.Err() == nil
	}
	if !condition.UsesRow {
		evaluateRow(0, 0)
		return ctx.Err()
	}
	for i, row := range c.view.Data {
		if !evaluateRow(i, row.Number) {
			break
		}
	}
	return ctx.Err()
}

// records implements [cel.Records] for the data rows of a view.
type records struct {
	view  table.View
	names []string
	// columns maps a normalized name to its column, or to 0 if several columns have that name.
	columns map[string]int32
}

func newRecords(view table.View) *records {
	r := &records{view: view, columns: map[string]int32{}}
	for i, name := range view.Names() {
		name = message.NormalizeForComparison(name)
		if _, isDuplicate := r.columns[name]; isDuplicate {
			r.columns[name] = 0
			continue
		}
		r.columns[name] = narrow[int32](i + 1)
		r.names = append(r.names, name)
	}
	return r
}

func (r *records) Len() int { return r.view.RowCount() }

func (r *records) Names() []string { return r.names }

func (r *records) Field(index int, name string) (field cel.Field, ok bool) {
	column, ok := r.columns[name]
	if column == 0 {
		return cel.Field{Ambiguous: true}, ok
	}
	value := r.view.RowValue(r.view.Data[index], column)
	return cel.Field{Number: value.Number, Text: value.Literal}, true
}
