package builtin

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/numeral"
	"github.com/rulegate/evaluate/engine/internal/analysis/tablecheck"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

func tableEvidenceFunctions() []Function {
	path, area := types.Named("path", types.S), types.Named("range", types.S)
	return []Function{
		{
			Name: "table.digest",
			Description: "Returns a SHA-256 hash of a table's sheet names and cell values, " +
				"or null if the file is not a valid table. It never fails the gate.",
			Parameters: types.Args(path), Result: types.A,
			Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
				book, _ := session.loadTable(terms.String(args[0])) // nil after an error
				if book == nil {
					return ast.InternedNullTerm, nil
				}
				return ast.StringTerm(book.Digest()), nil
			},
		},
		{
			Name: "table.rows",
			Description: "Returns `{rows}`: each row of a range that contains a number, as a list of cell values " +
				"from the range's first column to the row's last value. The range is as for `table.numbers`. " +
				"An invalid range has no rows.",
			Parameters: types.Args(path, area), Result: AnyObject,
			Call: wrapTableFunction(readTableRows),
		},
		{
			Name: "table.excerpted",
			Description: "Returns, for each result of `text.numerals`, whether it is in a run of consecutive numerals " +
				"that one row or column of the range contains, and that is expected to match by chance " +
				"at most 0.02 times. An invalid table or range matches none.",
			Parameters: types.Args(path, area, types.Named("numerals", AnyArray)), Result: AnyArray,
			Call: matchTableExcerpts,
		},
		{
			Name: "table.corruptions",
			Description: "Returns up to two corruptions that make a table fail one [test](#tables). " +
				"Each is a list of `{sheet, cell, text}`, for the `edits` of a " +
				"[scratch directory](actions.md#scratch-directories). An invalid table has none.",
			Parameters: types.Args(types.Named("test", AnyObject)), Result: AnyArray,
			Call: findTableCorruptions,
		},
	}
}

// resolveTableRange returns the sheets and the range that reference selects. "" selects all cells of every sheet.
func resolveTableRange(book *table.Book, reference string) ([]*table.Sheet, table.Range, error) {
	if reference == "" {
		return book.Sheets, table.AllCells(), nil
	}
	sheet, area, err := book.ResolveReference(reference)
	if err != nil {
		return nil, area, err
	}
	return []*table.Sheet{sheet}, area, nil
}

func readTableRows(_ *Session, book *table.Book, args []*ast.Term) *ast.Term {
	sheets, area, _ := resolveTableRange(book, terms.String(args[1])) // an invalid range selects no sheet
	var rows []*ast.Term
	for _, sheet := range sheets {
		for _, row := range sheet.Rows {
			var values []*ast.Term
			hasNumber := false
			for _, cell := range sheet.RowCells(row) {
				if !area.Overlaps(cell.Range()) {
					continue
				}
				for len(values) < int(cell.Column-area.Left) {
					values = append(values, ast.InternedNullTerm)
				}
				values = append(values, convertCellValue(sheet.CellValue(cell)))
				hasNumber = hasNumber || cell.IsNumber()
			}
			if hasNumber {
				rows = append(rows, ast.ArrayTerm(values...))
			}
		}
	}
	return ast.ObjectTerm(terms.TermField("rows", ast.ArrayTerm(rows...)))
}

func matchTableExcerpts(session *Session, args []*ast.Term) (*ast.Term, error) {
	var numerals []numeral.Numeral
	if err := terms.DecodeSubset(args[2], &numerals); err != nil {
		return nil, fmt.Errorf("numerals must come from text.numerals: %w", err)
	}
	book, readErr := session.loadTable(terms.String(args[0]))
	if readErr != nil {
		book = &table.Book{Sheets: []*table.Sheet{{}}}
	}
	sheets, area, _ := resolveTableRange(book, terms.String(args[1])) // an invalid range selects no sheet
	matched := make([]bool, len(numerals))
	for _, sheet := range sheets {
		var cells []numeral.GridCell
		for _, cell := range sheet.Cells {
			if cell.IsNumber() && area.Overlaps(cell.Range()) {
				cells = append(cells, numeral.GridCell{Value: cell.Number, Row: cell.Row, Column: cell.Column})
			}
		}
		for i, isMatched := range numeral.MatchExcerpts(numerals, cells, session.Snapshot.Limits) {
			matched[i] = matched[i] || isMatched
		}
	}
	return terms.ArrayOf(matched, ast.InternedTerm[bool]), nil
}

func findTableCorruptions(session *Session, args []*ast.Term) (*ast.Term, error) {
	spec, books := tablecheck.NewSpec(), map[string]*table.Book{}
	if err := terms.Decode(args[0], &spec); err != nil {
		return nil, err
	}
	for _, path := range spec.Paths() {
		books[path], _ = session.loadTable(path) // nil after an error
		if books[path] == nil {
			return ast.InternedEmptyArray, nil
		}
	}
	corruptions, err := tablecheck.FindCorruptions(session.Context, &spec, books)
	return terms.ArrayOf(corruptions, func(edits []table.Edit) *ast.Term {
		return terms.ArrayOf(edits, func(edit table.Edit) *ast.Term {
			return ast.ObjectTerm(terms.Field("sheet", edit.Sheet), terms.Field("cell", edit.Cell), terms.Field("text", edit.Text))
		})
	}), err
}
