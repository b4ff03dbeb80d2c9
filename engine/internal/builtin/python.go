package builtin

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/python"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"

	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func pythonFunctions() []Function {
	roots := types.Named("roots", AnyArray)
	class, function := types.Named("class", AnyObject), types.Named("function", AnyObject)
	return []Function{
		{
			Name: "python.fold",
			Description: "Computes the value of `module:attribute` under the import roots by constant folding, without running any " +
				"code; `module:` returns the module. A value has a `kind`, and the `path`, `line` and `column` of its expression. " +
				"The kinds are `constant {value}`, `sequence {items}`, `mapping {keys}`, `path {value, relative}`, " +
				"`reference {name, definition?}`, `call {callee, args, keywords, repeated, partial}`, `missing {what}` and " +
				"`unknown {unreadable}`. A path built from `__file__` is relative to the workspace if it is inside it. " +
				"A call is `partial` if an unknown value is unpacked into its arguments. A reference into the roots has the " +
				"definition `{kind, module, path, line, column}`; a function's also has `{required, returns, decorated}`. " +
				"If a needed module cannot be read, the gate fails, and values from that module are `unreadable`.",
			Parameters: types.Args(roots, types.Named("target", types.S)),
			Result:     AnyObject,
			Call: cachePythonQuery("fold", func(q pythonQuery, args []*ast.Term) *ast.Term {
				return q.encodeValue(q.FoldTarget(terms.String(args[0])))
			}),
		},
		{
			Name: "python.call",
			Description: "Folds the result of calling a referenced function with no arguments. " +
				"The result is unknown unless the function has exactly one `return`, at the top level of its body.",
			Parameters: types.Args(roots, function), Result: AnyObject,
			Call: cachePythonQuery("call", func(q pythonQuery, args []*ast.Term) *ast.Term {
				return q.encodeValue(q.FoldCall(q.decodeReference(args[0])))
			}),
		},
		{
			Name:        "python.returns",
			Description: "Folds every value that a referenced function can return, on any branch and with unknown arguments.",
			Parameters:  types.Args(roots, function), Result: AnyArray,
			Call: cachePythonQuery("returns", func(q pythonQuery, args []*ast.Term) *ast.Term {
				return terms.ArrayOf(q.FoldReturns(q.decodeReference(args[0])), q.encodeValue)
			}),
		},
		{
			Name:        "python.ancestry",
			Description: "Returns a referenced class and its ancestors, nearest first. Each is a reference or unknown.",
			Parameters:  types.Args(roots, class), Result: AnyArray,
			Call: cachePythonQuery("ancestry", func(q pythonQuery, args []*ast.Term) *ast.Term {
				return terms.ArrayOf(q.ListAncestry(q.decodeReference(args[0])), q.encodeValue)
			}),
		},
		{
			Name: "python.attribute",
			Description: "Folds a class attribute, as set by the nearest ancestor in the roots. " +
				"The result is `missing` if none sets it.",
			Parameters: types.Args(roots, class, types.Named("name", types.S)), Result: AnyObject,
			Call: cachePythonQuery("attribute", func(q pythonQuery, args []*ast.Term) *ast.Term {
				return q.encodeValue(q.FoldClassAttribute(q.decodeReference(args[0]), terms.String(args[1])))
			}),
		},
		{
			Name: "python.uses",
			Description: "Returns a module's `{calls, strings}`, each item as `{path, line, column, text, keywords, function}`. " +
				"A call's `text` is its dotted name with imports resolved, and `keywords` includes `**` if it unpacks a mapping. " +
				"`function` is the line of the innermost enclosing function, or 0.",
			Parameters: types.Args(roots, types.Named("module", types.S)),
			Result:     AnyObject,
			Call: cachePythonQuery("uses", func(q pythonQuery, args []*ast.Term) *ast.Term {
				calls, literals := q.ListUses(terms.String(args[0]))
				return ast.ObjectTerm(
					terms.TermField("calls", terms.ArrayOf(calls, encodePythonUse)),
					terms.TermField("strings", terms.ArrayOf(literals, encodePythonUse)))
			}),
		},
		{
			Name: "python.usage",
			Description: "Analyzes Python files in parallel, and returns `{path, value}` for each. For a file that cannot be read " +
				"or parsed it returns `{path, error}`, and the gate fails. " +
				"The value has `imports_all` and four lists, whose items have a `line` and a `column`. " +
				"`imports`: `{module}` for each module in an import statement, at any depth. " +
				"`functions`: `{name, decorators}` for each top-level function. " +
				"`entries`: `{key, always}` for each dict entry whose key is a string literal. `always` is the truth value of " +
				"what the entry's lambda or named function returns, or null if that is not constant. " +
				"`calls`: `{name, function, args, keywords}` for each call of a function or method named in `callees`. " +
				"`function` is the enclosing top-level function, or `\"\"`. An argument has `strings`: its string literal, or " +
				"those in its list or tuple. An identifier also has `name`, and `bound`, which is `local`, `module`, " +
				"`elsewhere` (in the file) or `nowhere`.",
			Parameters: types.Args(types.Named("paths", AnyArray), types.Named("callees", AnyArray)),
			Result:     AnyArray,
			Call:       analyzePythonUsage,
		},
	}
}

// cachePythonQuery returns the Call of a builtin whose first argument is the import roots.
// compute receives the remaining arguments, and its result is cached under name and all arguments.
func cachePythonQuery(
	name string, compute func(pythonQuery, []*ast.Term) *ast.Term,
) func(*Session, []*ast.Term) (*ast.Term, error) {
	return func(session *Session, args []*ast.Term) (*ast.Term, error) {
		roots, err := terms.Strings(args[0])
		if err != nil {
			return nil, err
		}
		key := name + ast.NewArray(args...).String()
		result, err := session.python.results.Get(key, func() (pythonResult, error) {
			query := pythonQuery{session.python.sources.NewConstantFolder(roots), session.Snapshot.Dir}
			term := compute(query, args[1:])
			return pythonResult{term, query.ReadErrors}, nil
		})
		for _, readErr := range result.readErrors {
			session.ReportReadError(readErr)
		}
		return result.term, err
	}
}

func analyzePythonUsage(session *Session, args []*ast.Term) (*ast.Term, error) {
	paths, err := terms.Strings(args[0])
	if err != nil {
		return nil, err
	}
	callees, err := terms.Strings(args[1])
	if err != nil {
		return nil, err
	}
	type fileResult struct {
		module  *ast.Term
		readErr *document.ReadError
	}
	results, err := parallel.TryMap(paths, func(path string) (fileResult, error) {
		var usage *ast.Term
		text, err := session.Snapshot.ReadText(path, document.Python)
		if err == nil {
			usage, err = python.AnalyzeUsage(text, callees, session.Snapshot.Limits)
		}
		if err != nil {
			return fileResult{readErr: document.WithPath(path, err)}, session.Context.Err()
		}
		return fileResult{
			module: ast.ObjectTerm(terms.Field("path", path), terms.TermField("value", usage)),
		}, session.Context.Err()
	})
	if err != nil {
		return nil, err
	}
	return terms.ArrayOf(results, func(result fileResult) *ast.Term {
		if result.readErr != nil {
			return session.ReportReadError(result.readErr)
		}
		return result.module
	}), nil
}

// pythonCache caches a snapshot's parsed modules and query results, since every gate of a subject repeats the queries.
type pythonCache struct {
	sources *python.Sources
	results parallel.Memo[string, pythonResult]
}

type pythonResult struct {
	term       *ast.Term
	readErrors []*document.ReadError
}

func newPythonCache(snap *snapshot.Snapshot) *pythonCache {
	return &pythonCache{sources: python.NewSources(snap)}
}
