package builtin

import (
	"fmt"
	"io"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func tableFunctions() []Function {
	path := types.Named("path", types.S)
	return []Function{
		newStringFunction(
			"table.format",
			"path",
			"Returns `csv` or `xlsx` for a path with that extension in any letter case, or `\"\"` for any other.",
			table.DetectFormat,
		),
		{
			Name: "table.read",
			Description: "Reads an xlsx file, or any other file as CSV, and returns `{path, sheets}`. " +
				"A sheet is `{name, rows}`, where `rows` is the number of data rows. " +
				"The options are `header_rows`, `last_row`, `optional`, `sample` and `profile`. " +
				"With `sample`, a sheet also has that many rows as `sample`, `columns` as `{name, missing}`, " +
				"and `header_below_title` if a later line looks like the header. " +
				"With `profile` too, a column also has `type`, `distinct`, `duplicates`, and `min` and `max` of any numbers. " +
				"For a file that is not a valid [table](#tables), it returns `{path, error}` and fails the gate.",
			Parameters: types.Args(path, types.Named("options", AnyObject)), Result: AnyObject,
			Call: readTable,
		},
		{
			Name: "table.cell",
			Description: "Returns the cell at `B2` or `Sheet!B2` as `{value, text}`. " +
				"`value` is a number, a string or null, and `text` is its source text. " +
				"If the address is not a cell, `value` is null and `fault` is the error message.",
			Parameters: types.Args(path, types.Named("address", types.S)), Result: AnyObject,
			Call: wrapTableFunction(readTableCell),
		},
		{
			Name: "table.numbers",
			Description: "Returns `{numbers}`: the sorted, distinct numbers in a range such as `B2:D9`, `B:B` or " +
				"`Sheet!2:9`. The range `\"\"` is every sheet. " +
				"If the range is invalid, `numbers` is empty and `fault` is the error message.",
			Parameters: types.Args(path, types.Named("range", types.S)), Result: AnyObject,
			Call: wrapTableFunction(readTableNumbers),
		},
		{
			Name: "table.text",
			Description: "Returns `{text, properties}`. " +
				"`text` has every sheet name, cell, comment, text box, header and footer, each followed by a vertical bar. " +
				"`properties`, as `{name, value}`, includes the directory in which a workbook was saved " +
				"and the authors of its comments.",
			Parameters: types.Args(path), Result: AnyObject,
			Call: wrapTableFunction(readTableText),
		},
		{
			Name: "table.equal",
			Description: "Reports whether two files are tables with the same sheet names and cell values. " +
				"It never fails the gate.",
			Parameters: types.Args(path, types.Named("other", types.S)), Result: types.B,
			Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
				left, _ := session.loadTable(terms.String(args[0])) // an unreadable file is not equal to any other
				right, _ := session.loadTable(terms.String(args[1]))
				return ast.InternedTerm(left != nil && right != nil && left.Equal(right)), nil
			},
		},
	}
}

func (w Environment) loadTable(path string) (*table.Book, error) {
	return snapshot.Decode(w.Snapshot, path, "table", func(file *io.SectionReader, lim *limits.Limits) (*table.Book, error) {
		return table.Read(path, file, lim)
	})
}

// wrapTableFunction returns a builtin that loads the table at its first argument and passes it to call.
func wrapTableFunction(
	call func(*Session, *table.Book, []*ast.Term) *ast.Term,
) func(*Session, []*ast.Term) (*ast.Term, error) {
	return func(session *Session, args []*ast.Term) (*ast.Term, error) {
		book, readErr := session.loadTable(terms.String(args[0]))
		if readErr != nil {
			return session.ReportReadError(document.WithPath(terms.String(args[0]), readErr)), nil
		}
		return call(session, book, args), nil
	}
}

func readTable(session *Session, args []*ast.Term) (*ast.Term, error) {
	options := struct {
		table.Layout
		Optional bool `json:"optional"`
		Profile  bool `json:"profile"`
		Sample   *int `json:"sample"`
	}{Layout: table.DefaultLayout()}
	if err := terms.Decode(args[1], &options); err != nil {
		return nil, err
	}
	path := terms.String(args[0])
	book, readErr := session.loadTable(path)
	if readErr == nil && options.Sample != nil {
		readErr = book.CheckWidth(session.Snapshot.Limits)
	}
	switch {
	case readErr != nil && options.Optional:
		return ErrorResult(document.WithPath(path, readErr)), nil
	case readErr != nil:
		return session.ReportReadError(document.WithPath(path, readErr)), nil
	}
	sheets := terms.ArrayOf(book.Sheets, func(sheet *table.Sheet) *ast.Term {
		view := sheet.View(options.Layout)
		fields := [][2]*ast.Term{terms.Field("name", sheet.Name), terms.Field("rows", view.RowCount())}
		if options.Sample != nil {
			fields = append(fields, buildProfileFields(view, max(*options.Sample, 0), options.Profile)...)
		}
		return ast.ObjectTerm(fields...)
	})
	return ast.ObjectTerm(terms.Field("path", path), terms.TermField("sheets", sheets)), nil
}

func buildProfileFields(view table.View, sampleSize int, hasProfiles bool) [][2]*ast.Term {
	var columns []*ast.Term
	blanks := view.CountBlanks()
	for i, name := range view.Names() {
		columns = append(columns, ast.ObjectTerm(terms.Field("name", name), terms.Field("missing", blanks[i])))
	}
	if hasProfiles {
		for i, profile := range view.ProfileColumns() {
			insertColumnProfile(columns[i].Value.(ast.Object), profile)
		}
	}
	sample := terms.ArrayOf(
		view.Sample(sampleSize),
		func(values []table.Value) *ast.Term { return terms.ArrayOf(values, convertCellValue) },
	)
	fields := [][2]*ast.Term{terms.TermField("columns", ast.ArrayTerm(columns...)), terms.TermField("sample", sample)}
	if line := view.HeaderBelowTitle(); line > 0 {
		fields = append(fields, terms.Field("header_below_title", int(line)))
	}
	return fields
}

func insertColumnProfile(column ast.Object, profile table.ColumnProfile) {
	fields := [][2]*ast.Term{
		terms.Field("type", profile.Type()),
		terms.Field("distinct", profile.DistinctCount),
		terms.Field("duplicates", profile.NumberCount+profile.TextCount-profile.DistinctCount),
	}
	if profile.NumberCount > 0 {
		fields = append(fields,
			terms.TermField("min", convertCellNumber(profile.Min)), terms.TermField("max", convertCellNumber(profile.Max)))
	}
	for _, field := range fields {
		column.Insert(field[0], field[1])
	}
}

func convertCellValue(value table.Value) *ast.Term {
	switch {
	case value.IsBlank():
		return ast.InternedNullTerm
	case value.IsNumber():
		return convertCellNumber(value.Number)
	default:
		return ast.StringTerm(value.String())
	}
}

func convertCellNumber(number float64) *ast.Term {
	return ast.NewTerm(ast.Number(table.Value{Number: number}.String()))
}

func readTableCell(_ *Session, book *table.Book, args []*ast.Term) *ast.Term {
	sheet, at, err := book.ResolveReference(terms.String(args[1]))
	if err == nil && !at.IsCell() {
		err = fmt.Errorf("%s is more than one cell", message.Quote(terms.String(args[1])))
	}
	if err != nil {
		return ast.ObjectTerm(
			terms.TermField("value", ast.InternedNullTerm),
			terms.Field("text", ""),
			terms.Field("fault", err.Error()),
		)
	}
	value := sheet.At(at.Top, at.Left)
	return ast.ObjectTerm(terms.TermField("value", convertCellValue(value)), terms.Field("text", value.String()))
}

func readTableNumbers(_ *Session, book *table.Book, args []*ast.Term) *ast.Term {
	sheets, area, err := resolveTableRange(book, terms.String(args[1]))
	if err != nil {
		return ast.ObjectTerm(terms.TermField("numbers", ast.InternedEmptyArray), terms.Field("fault", err.Error()))
	}
	var numbers []float64
	for _, sheet := range sheets {
		numbers = append(numbers, sheet.Numbers(area)...)
	}
	slices.Sort(numbers)
	return ast.ObjectTerm(terms.TermField("numbers", terms.ArrayOf(slices.Compact(numbers), convertCellNumber)))
}

func readTableText(session *Session, book *table.Book, args []*ast.Term) *ast.Term {
	path := terms.String(args[0])
	var extras table.Extras
	if table.DetectFormat(path) == "xlsx" {
		var err error
		if extras, err = snapshot.Decode(session.Snapshot, path, "table extras", table.ReadExtras); err != nil {
			return session.ReportReadError(document.WithPath(path, err))
		}
	}
	return ast.ObjectTerm(
		terms.Field("text", book.Text()+extras.Text),
		terms.TermField("properties", convertProperties(extras.Properties)),
	)
}
