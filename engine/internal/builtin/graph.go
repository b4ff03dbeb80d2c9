package builtin

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func graphFunctions() []Function {
	return []Function{{
		Name: "graph.ordered",
		Description: "Sorts `names` topologically. `needs` maps a name to the list or set of names that must precede it; " +
			"those that are not in `names` are ignored. Each step takes the first name whose dependencies are met. " +
			"Names that are on a cycle, or depend on one, are omitted.",
		Parameters: types.Args(types.Named("names", AnyArray), types.Named("needs", AnyObject)),
		Result:     types.NewArray(nil, types.S),
		Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
			names, err := terms.Strings(args[0])
			return buildStringArray(sortTopologically(names, args[1])), err
		},
	}}
}

// sortTopologically is Kahn's algorithm. It keeps the ready names sorted by their index in names.
func sortTopologically(names []string, needs *ast.Term) (order []string) {
	indexByName := make(map[ast.String]int, len(names))
	for i, name := range names {
		indexByName[ast.String(name)] = i
	}
	unmetCounts, dependents := make([]int, len(names)), make([][]int, len(names))
	var ready []int
	for i, name := range names {
		dependencies := needs.Get(ast.StringTerm(name))
		if dependencies != nil {
			ast.WalkTerms(dependencies, func(term *ast.Term) bool {
				text, isString := term.Value.(ast.String)
				if dependency, ok := indexByName[text]; ok && isString {
					unmetCounts[i]++
					dependents[dependency] = append(dependents[dependency], i)
				}
				return false
			})
		}
		if unmetCounts[i] == 0 {
			ready = append(ready, i)
		}
	}
	for len(ready) > 0 {
		next := ready[0]
		ready = ready[1:]
		order = append(order, names[next])
		for _, dependent := range dependents[next] {
			unmetCounts[dependent]--
			if unmetCounts[dependent] == 0 {
				index, _ := slices.BinarySearch(ready, dependent)
				ready = slices.Insert(ready, index, dependent)
			}
		}
	}
	return order
}
