package rego

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A comprehension index makes a group-by linear: OPA evaluates the comprehension's body once with the outer variables
// (the keys) unbound, and groups the results by key. That differs from evaluating it for each key in three ways:
//
//  1. OPA indexes a body that reads a key before binding it, and then returns wrong results or errors.
//  2. The body also runs for keys that are never looked up, with any side effects that it has.
//  3. The body can fail for such a key.
//
// indexFilter withholds the index in the first two cases. retryWithoutIndexes handles the third.

// indexFilter decides which of a compiler's comprehension indexes are used. It is safe for concurrent use.
type indexFilter struct {
	language      *Language
	compiler      *ast.Compiler
	queryCompiler ast.QueryCompiler
	// usable caches isUsable for each *ast.ComprehensionIndex that an evaluation reaches.
	usable sync.Map
}

func newIndexFilter(language *Language, compiler *ast.Compiler) *indexFilter {
	return &indexFilter{language: language, compiler: compiler, queryCompiler: compiler.QueryCompiler()}
}

// indexProvider supplies the comprehension indexes of one query. OPA requests them from the query's compiler.
type indexProvider struct {
	ast.QueryCompiler
	filter   *indexFilter
	disabled bool
	used     bool
}

// ComprehensionIndex returns the index of term, or nil if OPA must evaluate term without one.
func (p *indexProvider) ComprehensionIndex(term *ast.Term) *ast.ComprehensionIndex {
	index := p.filter.compiler.ComprehensionIndex(term)
	if index == nil || p.disabled {
		return nil
	}
	usable, ok := p.filter.usable.Load(index)
	if !ok {
		usable = p.filter.isUsable(index)
		p.filter.usable.Store(index, usable)
	}
	if !usable.(bool) {
		return nil
	}
	p.used = true
	return index
}

// retryWithoutIndexes calls evaluate. If that fails after using an index, it calls evaluate again with no indexes.
func (f *indexFilter) retryWithoutIndexes(evaluate func(*indexProvider) Result) Result {
	indexes := &indexProvider{QueryCompiler: f.queryCompiler, filter: f}
	result := evaluate(indexes)
	interrupted := errors.Is(result.Err, ErrTimeout) || errors.Is(result.Err, context.Canceled)
	if result.Err == nil || interrupted || !indexes.used {
		return result
	}
	indexes.disabled = true
	return evaluate(indexes)
}

// isUsable reports whether the comprehension binds every variable before reading it,
// and has no side effect after the first expression that binds a key.
func (f *indexFilter) isUsable(index *ast.ComprehensionIndex) bool {
	bound := ast.ReservedVars.Copy()
	isBound := func(key *ast.Term) bool { return bound.Contains(key.Value.(ast.Var)) }
	// cached has the rules whose values OPA has computed by the time a key is bound.
	cached := map[*ast.Rule]bool{}
	for _, expr := range extractBody(index.Term) {
		if !slices.ContainsFunc(index.Keys, isBound) {
			f.addCachedRules(expr, cached)
		} else if f.hasSideEffect(expr, cached) {
			return false
		}
		bound.Update(ast.OutputVarsFromExpr(f.compiler, expr, bound))
		if expr.Vars(ast.SafetyCheckVisitorParams).DiffCount(bound) > 0 {
			return false
		}
	}
	return true
}

func extractBody(term *ast.Term) ast.Body {
	switch comprehension := term.Value.(type) {
	case *ast.ArrayComprehension:
		return comprehension.Body
	case *ast.SetComprehension:
		return comprehension.Body
	default:
		return comprehension.(*ast.ObjectComprehension).Body
	}
}

// addCachedRules adds to cached the rules, other than functions, that expr refers to.
func (f *indexFilter) addCachedRules(expr *ast.Expr, cached map[*ast.Rule]bool) {
	ast.WalkRefs(expr, func(ref ast.Ref) bool {
		if ref[0].Equal(ast.DefaultRootDocument) {
			for _, rule := range f.compiler.GetRulesForVirtualDocument(ref.ConstantPrefix()) {
				cached[rule] = len(rule.Head.Args) == 0
			}
		}
		return false
	})
}

// hasSideEffect reports whether expr can call print or one of the engine's builtins, ignoring the rules in skipped.
func (f *indexFilter) hasSideEffect(expr *ast.Expr, skipped map[*ast.Rule]bool) bool {
	return hasReachableRef(f.compiler, expr, skipped, func(ref ast.Ref) bool {
		return ref.Equal(ast.InternalPrint.Ref()) || f.language.builtins[ref.String()] != nil
	})
}
