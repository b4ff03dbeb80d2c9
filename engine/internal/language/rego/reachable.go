package rego

import "github.com/open-policy-agent/opa/v1/ast"

// hasReachableRef reports whether node, or a rule that it refers to transitively, contains a reference for which
// matches is true. It skips the rules in visited, and adds to visited those that it searches.
func hasReachableRef(compiler *ast.Compiler, node any, visited map[*ast.Rule]bool, matches func(ast.Ref) bool) bool {
	matched := false
	ast.WalkRefs(node, func(ref ast.Ref) bool {
		matched = matched || matches(ref)
		if matched || !ref[0].Equal(ast.DefaultRootDocument) {
			return matched
		}
		for _, rule := range compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{IncludeHiddenModules: true}) {
			if !matched && !visited[rule] {
				visited[rule] = true
				matched = hasReachableRef(compiler, rule, visited, matches)
			}
		}
		return matched
	})
	return matched
}
