package builtin

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"
)

func groupingFunctions() []Function {
	return []Function{{
		Name:        "grouping.by_key",
		Description: "Converts a list of `[key, value]` pairs to an object that maps each key to the set of its values.",
		Parameters:  types.Args(types.Named("pairs", AnyArray)),
		Result:      types.NewObject(nil, types.NewDynamicProperty(types.A, types.SetOfAny)),
		Call:        groupByKey,
	}}
}

func groupByKey(_ *Session, args []*ast.Term) (*ast.Term, error) {
	pairs, groups := args[0].Value.(*ast.Array), ast.NewObject()
	for i := range pairs.Len() {
		pair, isList := pairs.Elem(i).Value.(*ast.Array)
		if !isList || pair.Len() != 2 {
			return nil, fmt.Errorf("item %d is no [key, value]", i)
		}
		group := groups.Get(pair.Elem(0))
		if group != nil {
			group.Value.(ast.Set).Add(pair.Elem(1))
		} else {
			groups.Insert(pair.Elem(0), ast.SetTerm(pair.Elem(1)))
		}
	}
	// An object hashes each value when it is inserted, so the completed sets must be inserted into a new object.
	complete := ast.NewObjectWithCapacity(groups.Len())
	groups.Foreach(complete.Insert)
	return ast.NewTerm(complete), nil
}
