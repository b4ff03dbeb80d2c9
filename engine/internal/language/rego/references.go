package rego

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// checkReferences returns an error for each reference under data that nothing defines. OPA treats such a reference as
// undefined, so a typo would silently disable its rule.
func checkReferences(compiler *ast.Compiler, data ast.Object) error {
	var errs []error
	mocked := listMockedRefs(compiler)
	for _, file := range slices.Sorted(maps.Keys(compiler.Modules)) {
		for _, rule := range compiler.Modules[file].Rules {
			location := rule.Location
			ast.WalkNodes(rule, func(node ast.Node) bool {
				location = cmp.Or(node.Loc(), location) // a generated term has no location
				term, isTerm := node.(*ast.Term)
				if !isTerm {
					return false
				}
				ref, isRef := term.Value.(ast.Ref)
				if isRef && ref[0].Equal(ast.DefaultRootDocument) && !overlapsAny(ref.ConstantPrefix(), mocked) {
					if err := checkReference(ref.ConstantPrefix(), compiler.RuleTree, data); err != nil {
						errs = append(errs, Errorf(location, "%w", err))
					}
				}
				return false
			})
		}
	}
	return errors.Join(errs...)
}

// listMockedRefs returns the targets of "with" in test files. They may replace data that only a real run provides.
func listMockedRefs(compiler *ast.Compiler) (targets []ast.Ref) {
	for file, module := range compiler.Modules {
		if !IsTestFile(file) {
			continue
		}
		ast.WalkWiths(module, func(mock *ast.With) bool {
			if target, ok := mock.Target.Value.(ast.Ref); ok {
				targets = append(targets, target)
			}
			return false
		})
	}
	return targets
}

// IsTestFile reports whether a Rego file contains tests, which are never compiled into a run.
func IsTestFile(name string) bool { return strings.HasSuffix(name, "_test.rego") }

func overlapsAny(ref ast.Ref, others []ast.Ref) bool {
	return slices.ContainsFunc(others, func(other ast.Ref) bool { return ref.HasPrefix(other) || other.HasPrefix(ref) })
}

func checkReference(ref ast.Ref, rules *ast.TreeNode, data ast.Object) error {
	rules = rules.Child(ref[0].Value)
	stored := ast.NewTerm(data)
	for i, step := range ref[1:] {
		if rules != nil && len(rules.Values) > 0 {
			return nil // the rest of the path is inside a rule's value
		}
		siblings := listChildNames(rules, stored)
		if rules != nil {
			rules = rules.Child(step.Value)
		}
		if stored != nil {
			stored = stored.Get(step)
		}
		if rules == nil && stored == nil {
			msg := ref[:i+2].String() + " is not defined"
			if name, ok := step.Value.(ast.String); ok {
				nearest := message.FindNearest(string(name), siblings)
				if nearest != "" {
					msg += "; did you mean " + ref[:i+1].Append(ast.StringTerm(nearest)).String() + "?"
				}
			}
			return errors.New(msg)
		}
	}
	return nil
}

func listChildNames(rules *ast.TreeNode, stored *ast.Term) (names []string) {
	add := func(key ast.Value) {
		if name, ok := key.(ast.String); ok {
			names = append(names, string(name))
		}
	}
	if rules != nil {
		for key := range rules.Children {
			add(key)
		}
	}
	if stored != nil {
		if object, ok := stored.Value.(ast.Object); ok {
			object.Foreach(func(key, _ *ast.Term) { add(key.Value) })
		}
	}
	return names
}
