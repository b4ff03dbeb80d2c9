// Package tablecheck implements the checks of the table.check builtin on CSV files and workbooks.
package tablecheck

import (
	"context"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

// checker is the state of one check.
type checker struct {
	*Spec
	Result
	books map[string]*table.Book
	// view, columnNames and selected belong to the current sheet.
	view        table.View
	columnNames []string
	selected    columnSet
}

// Check runs spec on books, which must have an entry for each of spec.Paths().
// It returns an error if spec is invalid or ctx is done.
func Check(ctx context.Context, spec *Spec, books map[string]*table.Book) (Result, error) {
	c := &checker{Spec: spec, Violations: []Violation{}, Unknown: []UnknownName{}, books: books}
	sheets := c.selectSheets(books[spec.Path])
	if spec.Kind == "template" && len(sheets) > 0 {
		err := c.checkTemplate(books[spec.Path], books[spec.Template])
		return c.Result, err
	}
	for _, sheet := range sheets {
		c.view = sheet.View(spec.Layout)
		c.columnNames = c.view.Names()
		c.selected = c.selectColumns("columns", spec.Columns)
		if len(c.Unknown) == 0 {
			if err := c.checkSheet(ctx); err != nil {
				return Result{}, err
			}
		}
		if len(c.Unknown) > 0 {
			c.Violations, c.Total = c.Violations[:0], 0
			break
		}
	}
	return c.Result, ctx.Err()
}

func (c *checker) selectSheets(book *table.Book) []*table.Sheet {
	switch {
	case c.Sheet == nil:
		return book.Sheets[:1]
	case *c.Sheet == "*":
		return book.Sheets
	case book.Sheet(*c.Sheet) != nil:
		return []*table.Sheet{book.Sheet(*c.Sheet)}
	default:
		c.Unknown = append(c.Unknown, UnknownName{Field: "sheet", Name: *c.Sheet, Known: book.Names()})
		return nil
	}
}

func (c *checker) checkSheet(ctx context.Context) error {
	switch c.Kind {
	case "columns":
		c.checkColumnNames()
	case "row_count":
		c.checkAggregate(0, "count", float64(c.view.RowCount()), "")
	case "numeric":
		c.checkCellType("text", !c.AllowBlank)
	case "not_blank":
		c.checkCellType("", true)
	case "decimals":
		c.checkDecimals(c.Max)
	case "integer":
		c.checkDecimals(0)
	case "range":
		c.checkRange()
	case "allowed":
		c.checkAllowedValues()
	case "unique":
		c.checkUnique()
	case "monotonic":
		c.checkMonotonic()
	case "sum":
		c.checkSum()
	case "expr":
		return c.checkExpression(ctx)
	default:
		return message.NewUnknownNameError("kind", c.Kind, nil)
	}
	return ctx.Err()
}

// addViolation records violation at a cell, at a row if column is 0, or at the sheet if rowNumber is 0 too.
func (c *checker) addViolation(rowNumber, column int32, violation Violation) {
	c.Total++
	if len(c.Violations) >= c.MaxViolations {
		return
	}
	violation.Sheet, violation.Row, violation.Line = c.view.Name, rowNumber, 1
	if rowNumber > 0 {
		violation.Line = c.view.LineNumber(rowNumber)
	}
	if column > 0 {
		violation.Cell = table.FormatAddress(rowNumber, column)
		violation.Value = c.view.At(rowNumber, column).String()
	}
	if column > 0 && int(column) <= len(c.columnNames) {
		violation.Column = c.columnNames[column-1]
	}
	headerLine := c.view.HeaderBelowTitle()
	if violation.Line <= headerLine {
		violation.HeaderBelowTitle = headerLine
	}
	c.Violations = append(c.Violations, violation)
}

// causeUnless returns "" if isValid, and otherwise cause.
func causeUnless(isValid bool, cause string) string {
	if isValid {
		return ""
	}
	return cause
}

// narrow converts a count or an index, which the size limits keep below 2 GiB.
func narrow[T int32 | uint32](n int) T { return T(n) }
