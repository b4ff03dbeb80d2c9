package check

import (
	"errors"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// buildCoreFindings evaluates the core pack on the read errors, rule failures and stale suppressions in observed.
// Most checks have none, and so never compile these rules.
func (c *checker) buildCoreFindings(observed observations) ([]finding, error) {
	if len(observed.readErrors)+len(observed.failures)+len(observed.staleSuppressions) == 0 {
		return nil, nil
	}
	input := ast.ObjectTerm(
		terms.TermField("problems", terms.ArrayOf(observed.readErrors, document.ReadErrorTerm)),
		terms.TermField("excuses", ast.ArrayTerm(observed.staleSuppressions...)),
		terms.TermField("failures", terms.ArrayOf(observed.failures, encodeFailure)),
	)
	gates, err := c.MatchGates(pack.CoreName)
	if err != nil {
		return nil, err
	}
	var core observations
	for _, gate := range gates {
		program, err := c.Catalog.Compile(gate.Package)
		if err != nil {
			return nil, err
		}
		values, err := program.Compute(gate.Query, input)
		for i, rule := range gate.Rules {
			err = errors.Join(err, core.addFindings(rule, values[i], pack.DecodeFinding))
		}
		if err != nil {
			return nil, err
		}
	}
	return core.findings, nil
}

func encodeFailure(failure ruleFailure) *ast.Term {
	singleLine := strings.Join(strings.Fields(failure.err.Error()), " ")
	return document.LocationTerm(failure.location, terms.Field("rule", failure.ruleID), terms.Field("message", singleLine))
}

// buildReadErrorOutcomes reports read errors that belong to no gate under the core pack's first gate, once per path.
func (c *checker) buildReadErrorOutcomes(readErrors []*document.ReadError) (outcomes []outcome, err error) {
	isReported := map[string]bool{}
	for _, readErr := range readErrors {
		if isReported[readErr.Path] {
			continue
		}
		isReported[readErr.Path] = true
		gates, err := c.MatchGates(pack.CoreName)
		if err != nil {
			return nil, err
		}
		result, err := c.buildOutcome(gates[0], readErr.Path, observations{readErrors: []*document.ReadError{readErr}})
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, result)
	}
	return outcomes, nil
}
