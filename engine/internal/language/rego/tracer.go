package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// tracer records the furthest expression that each rule body reached before it failed.
type tracer struct {
	program *Program
	// targets maps the bodies to explain to the variables that identify their cases.
	targets map[*ast.Rule][]*ast.Term
	// targetAttempts contains the attempts of targets in the order of their first event.
	targetAttempts []*attempt
	// latest contains the last call of each helper, and every case of each target.
	latest  map[attemptKey]*attempt
	sources map[*ast.Expr]*exprSource
}

type attemptKey struct {
	rule *ast.Rule
	name string
}

type attempt struct {
	attemptKey
	successCount int
	furthest     *exprFailure
}

// exprFailure is an expression that was false or undefined, with the state needed to format its values later.
type exprFailure struct {
	exprSource *exprSource
	count      int
	operands   []operand
	input      *ast.Term
	mocks      []*ast.With
	causes     []*exprFailure
}

type operand struct {
	text  string
	value *ast.Term
}

func newTracer(program *Program, bodies []*ast.Rule, byCase bool) *tracer {
	t := &tracer{
		program: program,
		targets: map[*ast.Rule][]*ast.Term{},
		latest:  map[attemptKey]*attempt{},
		sources: map[*ast.Expr]*exprSource{},
	}
	for _, body := range flattenElse(bodies) {
		t.targets[body] = nil
		if byCase {
			t.targets[body] = program.findKeyVariables(body)
		}
	}
	return t
}

func flattenElse(rules []*ast.Rule) (bodies []*ast.Rule) {
	for _, rule := range rules {
		for ; rule != nil; rule = rule.Else {
			bodies = append(bodies, rule)
		}
	}
	return bodies
}

func (*tracer) Enabled() bool { return true }

func (*tracer) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (t *tracer) TraceEvent(event topdown.Event) {
	switch node := event.Node.(type) {
	case *ast.Rule:
		if _, isTarget := t.targets[node]; event.Op == topdown.EnterOp && !isTarget {
			delete(t.latest, attemptKey{rule: node})
		}
		if event.Op == topdown.EnterOp && len(node.Body) > 0 && t.sources[node.Body[0]] == nil {
			t.program.addExprSources(t.sources, node)
		}
		if event.Op == topdown.ExitOp {
			t.findOrAddAttempt(node, &event).successCount++
		}
	case *ast.Expr:
		origin := t.sources[node]
		if origin != nil && event.Op == topdown.FailOp {
			t.recordFailure(t.findOrAddAttempt(origin.rule, &event), origin, &event)
		}
	}
}

func (t *tracer) findOrAddAttempt(rule *ast.Rule, event *topdown.Event) *attempt {
	variables, isTarget := t.targets[rule]
	var names []string
	for _, variable := range variables {
		value := event.Plug(variable)
		if !value.IsGround() {
			names = nil
			break
		}
		names = append(names, value.String())
	}
	key := attemptKey{rule, strings.Join(names, ", ")}
	if t.latest[key] == nil {
		t.latest[key] = &attempt{attemptKey: key}
		if isTarget {
			t.targetAttempts = append(t.targetAttempts, t.latest[key])
		}
	}
	return t.latest[key]
}

func (t *tracer) recordFailure(bodyAttempt *attempt, origin *exprSource, event *topdown.Event) {
	failure := &exprFailure{exprSource: origin, count: 1, input: event.Input()}
	previous := bodyAttempt.furthest
	if previous != nil && previous.exprSource.order > origin.order {
		return
	}
	if previous != nil && previous.exprSource == origin {
		failure.count += previous.count
	}
	for _, source := range origin.operands {
		failure.operands = append(failure.operands, operand{source.text, event.Plug(source.value)})
	}
	for _, mock := range origin.expr.With {
		if !ast.InputRootRef.Equal(mock.Target.Value) {
			failure.mocks = append(failure.mocks, &ast.With{Target: mock.Target, Value: event.Plug(mock.Value)})
		}
	}
	if !origin.expr.Negated && len(failure.mocks) == 0 { // a helper's values would be looked up without the mocks
		failure.causes = t.findCauses(origin)
	}
	bodyAttempt.furthest = failure
}

// findCauses returns the failures of the helpers that an expression refers to, unless one of them succeeded.
func (t *tracer) findCauses(origin *exprSource) (failures []*exprFailure) {
	const maxCauses = 3
	for _, helper := range origin.helpers {
		bodyAttempt := t.latest[attemptKey{rule: helper}]
		if bodyAttempt == nil {
			continue
		}
		if bodyAttempt.successCount > 0 {
			return nil
		}
		if bodyAttempt.furthest != nil {
			failures = append(failures, bodyAttempt.furthest)
		}
	}
	return slices.Clip(failures[:min(len(failures), maxCauses)])
}
