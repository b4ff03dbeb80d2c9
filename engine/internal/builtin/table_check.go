package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/tablecheck"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/cel"
	"github.com/rulegate/evaluate/engine/internal/parser/table"
)

func tableCheckFunctions() []Function {
	return []Function{
		{
			Name: "table.check",
			Description: "Runs [tests on tables](#tables) in parallel, and returns `{offences, total, unknown, unfilled}` " +
				"for each. If one of a test's files is not a valid table, its result is `{path, error}` and the gate fails.",
			Parameters: types.Args(types.Named("tests", AnyArray)), Result: AnyArray,
			Call: checkTables,
		},
		newStringFunction(
			"table.condition_fault",
			"expression",
			"Returns the compile error of a CEL expression over `row`, `rows` and `tables`, or `\"\"`.",
			func(source string) string {
				if err := cel.CheckCondition(source); err != nil {
					return err.Error()
				}
				return ""
			},
		),
		{
			Name:        "table.is_range",
			Description: "Reports whether a string is a range such as `B2`, `B2:D9`, `B:B` or `Sheet!2:9`.",
			Parameters:  types.Args(types.Named("text", types.S)), Result: types.B,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				_, ok := table.ParseReference(terms.String(args[0]))
				return ast.InternedTerm(ok), nil
			},
		},
	}
}

func checkTables(session *Session, args []*ast.Term) (*ast.Term, error) {
	type checkResult struct {
		value   ast.Value
		readErr *document.ReadError
	}
	results, err := parallel.TryMap(terms.Items(args[0]), func(item *ast.Term) (checkResult, error) {
		spec, books := tablecheck.NewSpec(), map[string]*table.Book{}
		if err := terms.Decode(item, &spec); err != nil {
			return checkResult{}, err
		}
		for _, path := range spec.Paths() {
			var readErr error
			if books[path], readErr = session.loadTable(path); readErr != nil {
				return checkResult{readErr: document.WithPath(path, readErr)}, nil
			}
		}
		result, err := tablecheck.Check(session.Context, &spec, books)
		if err != nil {
			return checkResult{}, err
		}
		value, err := ast.InterfaceToValue(result)
		return checkResult{value: value}, err
	})
	if err != nil {
		return nil, err
	}
	return terms.ArrayOf(results, func(result checkResult) *ast.Term {
		if result.readErr != nil {
			return session.ReportReadError(result.readErr)
		}
		return ast.NewTerm(result.value)
	}), nil
}
