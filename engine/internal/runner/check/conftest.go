package check

import (
	"context"
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// evaluateInputFile evaluates the conftest gates on each input of a file, until one times out.
func (c *checker) evaluateInputFile(ctx context.Context, file *inputFile) ([]outcome, error) {
	observed := make([]observations, len(c.selection.conftestGates))
	evaluation := c.Conftest.ProgramForFile(c.snap.Dir, file.subject).Begin(ctx, c.env, nil)
	defer evaluation.End()
	for i := range file.inputs {
		evaluation.SetInput(file.inputs[i].Term())
		location := document.Location{Path: file.subject, Position: file.inputs[i].Position}
		timedOut := c.evaluateConftestGates(evaluation, observed, location)
		if timedOut {
			break
		}
	}
	return c.buildConftestOutcomes(file.subject, observed, file)
}

// evaluateCombinedInputs evaluates the conftest gates once, on the inputs of all files. The subject is the workspace.
func (c *checker) evaluateCombinedInputs(ctx context.Context, files []*inputFile) ([]outcome, error) {
	inputs := map[string][]document.Node{}
	for _, file := range files {
		inputs[file.displayPath] = file.inputs
	}
	evaluation := c.Conftest.ProgramForFile(c.snap.Dir, "Combined").Begin(ctx, c.env, conftest.CombineInputs(inputs))
	defer evaluation.End()
	observed := make([]observations, len(c.selection.conftestGates))
	c.evaluateConftestGates(evaluation, observed, document.Location{Path: ".", Position: document.Start})
	return c.buildConftestOutcomes(".", observed, files...)
}

// evaluateConftestGates adds each gate's results for the current input, which is at location, to observed.
func (c *checker) evaluateConftestGates(
	evaluation *rego.Evaluation, observed []observations, location document.Location,
) (timedOut bool) {
	decode := func(result *ast.Term) (pack.Finding, error) {
		return conftest.DecodeFinding(result, location, func(osPath string) string {
			name, _ := c.snap.ResolveUserPath(osPath)
			return name
		})
	}
	for i, gate := range c.selection.conftestGates {
		o := &observed[i]
		findingCount, failureCount := len(o.findings), len(o.failures)
		o.evaluateGate(evaluation, gate.Gate, location, decode)
		if len(o.findings) > findingCount && gate.Exceptions != nil {
			if err := applyExceptions(evaluation.Run(*gate.Exceptions), o.findings[findingCount:]); err != nil {
				o.failures = append(o.failures, ruleFailure{gate.ID + "/exception", location, err})
			}
		}
		timedOut = timedOut || slices.ContainsFunc(o.failures[failureCount:], isTimeout)
	}
	return timedOut
}

func isTimeout(failure ruleFailure) bool { return errors.Is(failure.err, rego.ErrTimeout) }

// applyExceptions waives the findings of the rules that the result of an exception rule names.
func applyExceptions(exceptions rego.Result, findings []finding) error {
	if exceptions.Err != nil || exceptions.Values[0] == nil {
		return exceptions.Err
	}
	for i := range findings {
		findings[i].isWaived = conftest.IsExcepted(exceptions.Values[0], findings[i].rule)
	}
	return nil
}

// buildConftestOutcomes returns the outcome of each gate. observed is parallel to the selected gates.
func (c *checker) buildConftestOutcomes(subject string, observed []observations, files ...*inputFile) ([]outcome, error) {
	outcomes := make([]outcome, len(observed))
	for i, gate := range c.selection.conftestGates {
		observed[i].isConftest = true
		for _, file := range files {
			if file.readErr != nil {
				observed[i].readErrors = append(observed[i].readErrors, file.readErr)
			}
		}
		var err error
		if outcomes[i], err = c.buildOutcome(gate.Gate, subject, observed[i]); err != nil {
			return nil, err
		}
	}
	c.redactConftestFindings(outcomes, files)
	return outcomes, nil
}
