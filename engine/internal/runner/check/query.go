package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/request"
)

// EvaluateGates implements [builtin.GateEvaluator]. It evaluates gates or rules of one pack on env's snapshot, with no
// suppressions. It returns the sorted findings or, if query.HonorNeeds is set, the outcome of each gate.
func (p Policies) EvaluateGates(ctx context.Context, env builtin.Environment, query builtin.GateQuery) (*ast.Term, error) {
	if len(query.IDs) == 0 {
		return nil, errors.New("name at least one gate")
	}
	selected, err := p.buildSelection(request.Check{Gates: truncateToGateIDs(query.IDs)})
	if err != nil {
		return nil, err
	}
	if len(selected.gateNames) > 1 || len(selected.packs) != 1 {
		return nil, fmt.Errorf("%s are not all of one pack", message.JoinOr(query.IDs))
	}
	env.Gates = nil // prevents unbounded recursion
	queried := &packChecker{
		checker: &checker{Policies: p, selection: selected, env: env, snap: env.Snapshot},
		pack:    selected.packs[0], subjectEnv: env, inputFields: query.Fields,
	}
	if err := queried.compileGates(func(pack.GateSpec) bool { return true }); err != nil {
		return nil, err
	}
	gates, err := filterRules(queried.gates, query.IDs)
	if err != nil {
		return nil, err
	}
	subjectTerm := cmp.Or(query.Fields.Get(ast.InternedTerm("subject")), ast.ObjectTerm(terms.Field("path", ".")))
	outcomes, err := queried.evaluateSubject(ctx, discover.Subject{Path: ".", Term: subjectTerm}, gates, query.HonorNeeds)
	if query.HonorNeeds {
		return encodeOutcomes(outcomes), err
	}
	var findings []finding
	for _, result := range outcomes {
		findings = append(findings, result.findings...)
	}
	return encodeFindings(findings), err
}

// truncateToGateIDs shortens each PACK/GATE/RULE to PACK/GATE.
func truncateToGateIDs(ids []string) (gateIDs []string) {
	const gateSegmentCount = 2
	for _, id := range ids {
		segments := strings.Split(id, "/")
		gateIDs = append(gateIDs, strings.Join(segments[:min(len(segments), gateSegmentCount)], "/"))
	}
	return gateIDs
}

// filterRules returns copies of gates with only the rules whose own id or gate id is in ids.
func filterRules(gates []*pack.Gate, ids []string) (filtered []*pack.Gate, err error) {
	var validIDs []string
	for _, gate := range gates {
		var rules []*pack.Rule
		for _, rule := range gate.Rules {
			validIDs = append(validIDs, rule.ID)
			if slices.Contains(ids, gate.ID) || slices.Contains(ids, rule.ID) {
				rules = append(rules, rule)
			}
		}
		validIDs = append(validIDs, gate.ID)
		filtered = append(filtered, pack.NewGate(gate.ID, gate.Package, gate.GateSpec, rules))
	}
	for _, id := range ids {
		if !slices.Contains(validIDs, id) {
			return nil, message.NewUnknownNameError("rule", id, validIDs)
		}
	}
	return filtered, nil
}

func encodeOutcomes(outcomes []outcome) *ast.Term {
	var gates [][2]*ast.Term
	for _, result := range outcomes {
		gates = append(gates, terms.TermField(result.gate.ID, ast.ObjectTerm(
			terms.Field("status", string(result.status)), terms.TermField("findings", encodeFindings(result.findings)))))
	}
	return ast.ObjectTerm(gates...)
}

func encodeFindings(findings []finding) *ast.Term {
	return terms.ArrayOf(sortAndDeduplicate(findings), func(f finding) *ast.Term {
		return document.LocationTerm(f.Location,
			terms.Field("rule", f.rule.ID), terms.Field("level", string(f.rule.Level)),
			terms.Field("strength", f.rule.Strength), terms.Field("source", f.rule.SourceID),
			terms.Field("message", f.Message), terms.Field("fix", f.effectiveFix()),
			terms.Field("fingerprint", f.fingerprint()))
	})
}
