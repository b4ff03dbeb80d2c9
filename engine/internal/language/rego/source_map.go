package rego

import (
	"bytes"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// exprSource maps a compiled expression to its source expression, which the compiler may have split into several.
type exprSource struct {
	expr *ast.Expr
	rule *ast.Rule
	// order is the index of expr in the flattened body.
	order    int
	location *ast.Location
	// operands are the variables and references of the source expression, up to and including expr.
	operands []operand
	// helpers are the bodies of the rules and functions that expr refers to.
	helpers []*ast.Rule
}

func (p *Program) addExprSources(sources map[*ast.Expr]*exprSource, rule *ast.Rule) {
	sourceExprs := flattenBody(p.findSourceRule(rule).Body)
	operands := map[*ast.Location][]operand{}
	for order, expr := range flattenBody(rule.Body) {
		origin := &exprSource{expr: expr, rule: rule, order: order, location: expr.Location}
		if origin.location == nil {
			origin.location = rule.Location
		}
		for _, sourceExpr := range sourceExprs {
			if expr.Location != nil && containsLocation(sourceExpr.Location, expr.Location) {
				origin.location = sourceExpr.Location
			}
		}
		origin.operands = slices.Clone(operands[origin.location])
		p.addOperands(origin)
		sources[expr] = origin
		operands[origin.location] = origin.operands
	}
}

// flattenBody returns the expressions of body. Those nested in an "every" follow it.
func flattenBody(body ast.Body) (exprs []*ast.Expr) {
	for _, expr := range body {
		exprs = append(exprs, expr)
		if every, ok := expr.Terms.(*ast.Every); ok {
			exprs = append(exprs, flattenBody(every.Body)...)
		}
	}
	return exprs
}

func (p *Program) findSourceRule(compiled *ast.Rule) *ast.Rule {
	for _, rule := range flattenElse(p.sourceModules[compiled.Location.File].Rules) {
		if rule.Location.Offset == compiled.Location.Offset {
			return rule
		}
	}
	return compiled
}

func (p *Program) addOperands(origin *exprSource) {
	addOperand := func(term *ast.Term) bool {
		text := ""
		if term.Location != nil {
			text = formatOperandSource(term.Location.Text)
		}
		switch value := term.Value.(type) {
		case ast.Ref:
			origin.helpers = append(origin.helpers, p.findBodies(value)...)
		case ast.Var:
			name := p.sourceName(value)
			if !name.IsGenerated() {
				text = name.String()
			}
		default:
			return ast.IsComprehension(value)
		}
		if text != "" && text != "_" {
			origin.operands = append(origin.operands, operand{text, term})
		}
		return true
	}
	if term, ok := origin.expr.Terms.(*ast.Term); ok {
		ast.WalkTerms(term, addOperand)
	}
	if origin.expr.IsCall() {
		origin.helpers = p.findBodies(origin.expr.Operator())
		for _, term := range listSourceOperands(origin.expr) {
			ast.WalkTerms(term, addOperand)
		}
	}
}

// listSourceOperands returns the operands of call, without the sets that the compiler generates for a template string.
func listSourceOperands(call *ast.Expr) []*ast.Term {
	operands := call.Operands()
	if call.Operator().Equal(ast.InternalTemplateString.Ref()) {
		return operands[1:]
	}
	if slices.ContainsFunc(operands, func(term *ast.Term) bool {
		return ast.TermValueIs[*ast.SetComprehension](term) &&
			(term.Location == nil || !bytes.HasPrefix(term.Location.Text, []byte("{")))
	}) {
		return nil
	}
	return operands
}

// formatOperandSource returns a term's source on one line, and elides the arguments of a long call.
func formatOperandSource(source []byte) string {
	const maxLength = 48
	text := strings.Join(strings.Fields(string(source)), " ")
	name, _, _ := strings.Cut(text, "(")
	end := strings.LastIndex(text, ")")
	if len(text) > maxLength && end > len(name) && !strings.ContainsAny(name, ` "[{`) {
		text = name + "(…" + text[end:]
	}
	return message.Truncate(text)
}

func (p *Program) findBodies(ref ast.Ref) []*ast.Rule {
	if !ref[0].Equal(ast.DefaultRootDocument) {
		return nil
	}
	return flattenElse(p.compiler.GetRulesForVirtualDocument(ref.ConstantPrefix()))
}

func (p *Program) sourceName(variable ast.Var) ast.Var {
	if name, ok := p.compiler.RewrittenVars[variable]; ok {
		return name
	}
	return variable
}

// findKeyVariables returns the variables in the keys of a rule's head, under their names in the compiled body.
func (p *Program) findKeyVariables(rule *ast.Rule) (variables []*ast.Term) {
	headVars := ast.NewVarVisitor().WithParams(ast.VarVisitorParams{SkipRefCallHead: true})
	for _, key := range p.findSourceRule(rule).Head.Ref()[1:] {
		headVars.Walk(key)
	}
	bodyVars := ast.NewVarVisitor().WithParams(ast.VarVisitorParams{SkipClosures: true})
	bodyVars.Walk(rule.Body)
	for _, variable := range bodyVars.Vars().Sorted() {
		if headVars.Vars().Contains(p.sourceName(variable)) && !ast.ReservedVars.Contains(variable) {
			variables = append(variables, ast.NewTerm(variable))
		}
	}
	return variables
}
