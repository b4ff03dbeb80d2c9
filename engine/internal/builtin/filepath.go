package builtin

import (
	"path"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func filepathFunctions() []Function {
	pathParameter, dirParameter := types.Named("path", types.S), types.Named("folder", types.S)
	return []Function{
		newStringFunction("filepath.dir", "path", "Returns all but the last element of `path`, or `.` if it has only one.", path.Dir),
		newStringFunction("filepath.base", "path", "Returns the last element of `path`.", path.Base),
		{
			Name:        "filepath.join",
			Description: "Joins `folder` and `path`, and resolves `.` and `..`. If `path` is absolute, `folder` is ignored.",
			Parameters:  types.Args(dirParameter, pathParameter), Result: types.S,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				return ast.StringTerm(joinPath(terms.String(args[0]), terms.String(args[1]))), nil
			},
		},
		{
			Name:        "filepath.within",
			Description: "Returns whether `path` is `folder` or is below it. It compares strings, and does not follow symlinks.",
			Parameters:  types.Args(pathParameter, dirParameter), Result: types.B,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				name, dir := path.Clean(terms.String(args[0])), path.Clean(terms.String(args[1]))
				return ast.InternedTerm(paths.IsWithin(name, dir)), nil
			},
		},
		{
			Name:        "filepath.ancestors",
			Description: "Returns the ancestor directories of `path`, from its parent up to `.`.",
			Parameters:  types.Args(pathParameter), Result: types.NewArray(nil, types.S),
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				return buildStringArray(paths.Ancestors(path.Clean(terms.String(args[0])))), nil
			},
		},
	}
}

func joinPath(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}
