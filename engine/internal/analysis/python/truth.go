package python

import (
	"slices"
	"strings"
)

// truth is the truth value that an expression has for all values of its variables.
// The constants are ordered so that "not" is negation, "or" is max and "and" is min.
type truth int8

const (
	alwaysFalse truth = iota - 1
	unknownTruth
	alwaysTrue
)

func newTruth(value bool) truth {
	if value {
		return alwaysTrue
	}
	return alwaysFalse
}

// evaluateResultTruth returns the truth of what function returns. function is a lambda, or a name in s.
func evaluateResultTruth(function node, s *scope, maxDepth int) truth {
	function = function.Unwrapped()
	if function.Kind() == "identifier" {
		declaration := s.findDeclaration(function)
		if declaration == nil {
			return unknownTruth
		}
		function = declaration.statement
		if function.Kind() == "assignment" {
			function = function.Last().Unwrapped()
		}
	}
	switch {
	case function.Kind() == "lambda":
		return evaluateTruth(function.Last(), maxDepth)
	case function.Kind() == "function_definition" && !function.Has("async") && function.Decorators() == nil:
		if result, ok := findOnlyResult(function.Child("block")); ok {
			return evaluateTruth(result, maxDepth)
		}
	}
	return unknownTruth
}

// findOnlyResult returns the returned expression of a body that is one return statement after an optional docstring.
func findOnlyResult(body node) (node, bool) {
	statements := body.Parts()
	if len(statements) > 0 && statements[0].IsStringStatement() {
		statements = statements[1:]
	}
	if len(statements) != 1 || statements[0].Kind() != "return_statement" {
		return node{}, false
	}
	return statements[0].First(), true
}

// evaluateTruth recurses at most maxDepth levels, since a chain of operators is as deep as it is long.
func evaluateTruth(expression node, maxDepth int) truth {
	if maxDepth == 0 {
		return unknownTruth
	}
	expression = expression.Unwrapped()
	switch expression.Kind() {
	case "true", "ellipsis":
		return alwaysTrue
	case "false", "none":
		return alwaysFalse
	case "integer", "float":
		return newTruth(!isZeroLiteral(expression.Text()))
	case "unary_operator":
		if !expression.Has("~") && expression.First().IsConstant() {
			return evaluateTruth(expression.First(), maxDepth-1)
		}
	case "not_operator":
		return -evaluateTruth(expression.First(), maxDepth-1)
	case "boolean_operator":
		return evaluateBooleanOperator(expression, maxDepth-1)
	case "list", "tuple", "set", "dictionary":
		items := expression.Parts()
		if !slices.ContainsFunc(items, func(item node) bool { return strings.HasPrefix(item.Text(), "*") }) {
			return newTruth(len(items) > 0)
		}
	default:
		if text, ok := expression.ConstantString(); ok {
			return newTruth(text != "")
		}
	}
	return unknownTruth
}

func evaluateBooleanOperator(expression node, maxDepth int) truth {
	left, right := evaluateTruth(expression.First(), maxDepth), evaluateTruth(expression.Last(), maxDepth)
	switch {
	case expression.Has("or"):
		return max(left, right)
	case left == unknownTruth || right == unknownTruth:
		return unknownTruth
	default:
		return min(left, right)
	}
}

func isZeroLiteral(number string) bool {
	digits, isHexadecimal := strings.CutPrefix(strings.ToLower(number), "0x")
	if !isHexadecimal {
		digits, _, _ = strings.Cut(strings.Trim(digits, "0obj"), "e")
	}
	return strings.Trim(digits, "0_.") == ""
}
