package check

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/trace"
)

// observations accumulates the raw results of evaluating one gate for one subject.
type observations struct {
	findings   []finding
	readErrors []*document.ReadError
	failures   []ruleFailure
	// staleSuppressions contains the waivers and baseline entries that should be removed or renewed.
	staleSuppressions []*ast.Term
	// baseDir is the directory that the paths are relative to, or "" for the workspace.
	baseDir    string
	isConftest bool
}

// ruleFailure is an evaluation error or an invalid result of a rule.
type ruleFailure struct {
	// ruleID is a gate's id if the whole gate failed.
	ruleID   string
	location document.Location
	err      error
}

// findingDecoder converts one element of a rule's value.
type findingDecoder func(*ast.Term) (pack.Finding, error)

func (o *observations) merge(other observations) {
	o.findings = append(o.findings, other.findings...)
	o.readErrors = append(o.readErrors, other.readErrors...)
	o.failures = append(o.failures, other.failures...)
}

// evaluateGate evaluates a gate as one query, and reports its failures at location. Only after an error does it
// evaluate the rules one by one, to identify those that fail and to keep the findings of the others.
func (o *observations) evaluateGate(
	evaluation *rego.Evaluation, gate *pack.Gate, location document.Location, decode findingDecoder,
) {
	trace.ObserveGate(evaluation, gate, location)
	earlierCount := len(o.findings)
	gateResult := evaluation.Run(gate.Query)
	o.readErrors = append(o.readErrors, gateResult.ReadErrors...)
	if errors.Is(gateResult.Err, rego.ErrTimeout) {
		o.failures = append(o.failures, ruleFailure{gate.ID, location, gateResult.Err})
		return
	}
	for i, rule := range gate.Rules {
		value, err := gateResult.Values[i], gateResult.Err
		if err != nil {
			ruleResult := evaluation.Run(rego.NewQuery(rule.Ref))
			value, err = ruleResult.Values[0], ruleResult.Err
			o.readErrors = append(o.readErrors, ruleResult.ReadErrors...)
		}
		decodeErr := o.addFindings(rule, value, decode)
		if err != nil || decodeErr != nil {
			o.failures = append(o.failures, ruleFailure{rule.ID, location, cmp.Or(err, decodeErr)})
		}
	}
	redactPrivateReads(o.findings[earlierCount:], builtin.SessionOf(evaluation))
}

// addFindings adds the valid elements of a rule's value, and returns the error of the last invalid one.
func (o *observations) addFindings(rule *pack.Rule, value *ast.Term, decode findingDecoder) (err error) {
	if value == nil {
		return nil
	}
	results, ok := value.Value.(terms.Collection)
	if !ok {
		return fmt.Errorf(`it is %s, where it must be a set; write it with "contains"`, message.FormatValue(value.Value))
	}
	results.Foreach(func(result *ast.Term) {
		decoded, decodeErr := decode(result)
		if decodeErr != nil {
			err = decodeErr
			return
		}
		o.findings = append(o.findings, finding{Finding: decoded, rule: rule})
	})
	return err
}

// applyCitations caps the strength of each finding that cites its own source.
func (o *observations) applyCitations(catalog *pack.Catalog) {
	for i := range o.findings {
		f := &o.findings[i]
		if f.Cited.ID == "" {
			continue
		}
		var err error
		if f.rule, err = catalog.ApplyCitation(f.rule, f.Cited); err != nil {
			o.failures = append(o.failures, ruleFailure{f.rule.ID, f.Location, err})
		}
	}
}
