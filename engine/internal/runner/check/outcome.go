package check

import (
	"iter"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/report"
)

// outcome is one gate's result for one subject.
type outcome struct {
	gate     *pack.Gate
	subject  string
	status   report.Status
	findings []finding
}

// buildOutcome converts observations to findings, applies the suppressions and computes the gate's status.
func (c *checker) buildOutcome(gate *pack.Gate, subject string, observed observations) (outcome, error) {
	observed.applyCitations(c.Catalog)
	observed.failures = slices.DeleteFunc(observed.failures, func(failure ruleFailure) bool {
		return c.selection.skippedRules[failure.ruleID]
	})
	coreFindings, err := c.buildCoreFindings(observed)
	if err != nil {
		return outcome{}, err
	}
	result := outcome{gate: gate, subject: subject, findings: append(observed.findings, coreFindings...)}
	if observed.baseDir == "" && !observed.isConftest { // otherwise only the caller has the files' contents
		redactFindings(result.findings, c.snap)
	}
	c.applySuppressions(result.findings, observed.baseDir)
	result.status, err = c.computeStatus(result.findings)
	return result, err
}

func (c *checker) computeStatus(findings []finding) (report.Status, error) {
	var levels []report.Level
	for i := range findings {
		if !findings[i].isWaived {
			levels = append(levels, findings[i].rule.Level)
		}
	}
	return c.Catalog.Verdict.ComputeStatus(nil, levels, c.request.Strict)
}

func iterateFindings(outcomes []outcome) iter.Seq[*finding] {
	return func(yield func(*finding) bool) {
		for _, result := range outcomes {
			for i := range result.findings {
				if !yield(&result.findings[i]) {
					return
				}
			}
		}
	}
}
