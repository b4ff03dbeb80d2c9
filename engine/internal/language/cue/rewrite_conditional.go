package cue

import (
	"slices"

	cueast "cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// extractConditionals removes the if clauses of body, and returns each as a matchIf. body is mapping itself, or is
// nested in it under conditions.
func extractConditionals(mapping, body *cueast.StructLit, conditions []cueast.Expr) (conditionals []cueast.Expr) {
	for _, declaration := range slices.Clone(body.Elts) {
		clause, isClause := declaration.(*cueast.Comprehension)
		if !isClause {
			continue
		}
		allConditions := slices.Clone(conditions)
		for _, part := range clause.Clauses {
			var conditionSchema cueast.Expr
			if test, isIf := part.(*cueast.IfClause); isIf {
				conditionSchema = convertCondition(test.Condition)
			}
			allConditions = append(allConditions, conditionSchema)
		}
		then, isMapping := clause.Value.(*cueast.StructLit)
		if !isMapping || slices.Contains(allConditions, nil) {
			continue
		}
		body.Elts = slices.DeleteFunc(body.Elts, func(other cueast.Decl) bool { return other == declaration })
		conditionals = append(conditionals, extractConditionals(mapping, then, allConditions)...)
		if len(then.Elts) == 0 {
			continue
		}
		for _, added := range then.Elts {
			if field, isField := added.(*cueast.Field); isField { // a closed mapping must allow the field
				mapping.Elts = append(
					mapping.Elts,
					&cueast.Field{Label: field.Label, Constraint: token.OPTION, Value: cueast.NewIdent("_")},
				)
			}
		}
		then.Elts = append(then.Elts, newWildcardField())
		conditionals = append(
			conditionals,
			cueast.NewCall(
				cueast.NewIdent("matchIf"),
				cueast.NewBinExpr(token.AND, allConditions...),
				then,
				cueast.NewIdent("_"),
			),
		)
	}
	return conditionals
}

// convertCondition returns the schema of the mappings that satisfy condition, or nil if condition does more than
// compare fields with literals.
func convertCondition(condition cueast.Expr) cueast.Expr {
	if inner, isGrouped := condition.(*cueast.ParenExpr); isGrouped {
		return convertCondition(inner.X)
	}
	test, isBinary := condition.(*cueast.BinaryExpr)
	if !isBinary {
		return nil
	}
	if test.Op == token.LAND || test.Op == token.LOR {
		left, right := convertCondition(test.X), convertCondition(test.Y)
		if left == nil || right == nil {
			return nil
		}
		operator := token.AND
		if test.Op == token.LOR {
			operator = token.OR
		}
		return &cueast.ParenExpr{X: cueast.NewBinExpr(operator, left, right)}
	}
	name, isField := test.X.(*cueast.Ident)
	_, isBottom := test.Y.(*cueast.BottomLit)
	_, isLiteral := test.Y.(*cueast.BasicLit)
	value := test.Y
	switch {
	case isField && isBottom && test.Op == token.NEQ:
		value = cueast.NewIdent("_")
	case !isField || !isLiteral:
		return nil
	case test.Op != token.EQL:
		value = &cueast.UnaryExpr{Op: test.Op, X: test.Y}
	}
	required := &cueast.Field{Label: cueast.NewString(name.Name), Constraint: token.NOT, Value: value}
	return &cueast.StructLit{Elts: []cueast.Decl{required, newWildcardField()}}
}
