package check

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/report"
)

// buildReport sorts outcomes into a report. settingsOutcome is listed as a gate only if it fails.
func (c *checker) buildReport(outcomes []outcome, settingsOutcome outcome) (*report.Report, error) {
	if settingsOutcome.status == report.Fail {
		outcomes = append(outcomes, settingsOutcome)
	}
	c.sortOutcomes(outcomes)
	formatter := config.NewPathFormatter(c.snap.Dir)
	result := &report.Report{SchemaVersion: report.SchemaVersion, Gates: make([]report.Gate, len(outcomes))}
	findings := slices.Clone(settingsOutcome.findings)
	statuses := make([]report.Status, len(outcomes))
	subjects := make(map[string]bool, len(outcomes))
	for i, o := range outcomes {
		result.Gates[i] = report.Gate{ID: o.gate.ID, Subject: formatter.Format(o.subject), Status: o.status}
		statuses[i] = o.status
		subjects[o.subject] = true
		findings = append(findings, o.findings...)
	}
	result.Summary.Subjects = len(subjects)
	findings = sortAndDeduplicate(findings)
	result.Findings = make([]report.Finding, 0, len(findings))
	var reported []*finding
	for i := range findings {
		if findings[i].isWaived {
			result.Summary.Waived++
		} else {
			result.Add(c.buildReportFinding(&findings[i], formatter))
			reported = append(reported, &findings[i])
		}
	}
	c.addReportDetails(result, outcomes, reported)
	var err error
	result.Verdict, err = c.Catalog.Verdict.ComputeVerdict(statuses)
	return result, err
}

// sortOutcomes orders by pack, by the pack's own order of gates, and by subject.
func (c *checker) sortOutcomes(outcomes []outcome) {
	ids := c.listGateIDs()
	slices.SortStableFunc(ids, func(a, b string) int { return strings.Compare(path.Dir(a), path.Dir(b)) })
	slices.SortFunc(outcomes, func(a, b outcome) int {
		if a.gate != b.gate {
			return slices.Index(ids, a.gate.ID) - slices.Index(ids, b.gate.ID)
		}
		return cmp.Or(strings.Compare(a.subject, b.subject), cmp.Compare(a.status, b.status))
	})
}

func (c *checker) buildReportFinding(f *finding, formatter config.PathFormatter) report.Finding {
	if !f.hasExcerpt && c.snap.CachedText(f.Path) != nil {
		f.setExcerpt(c.snap.Redactor(f.Path))
	}
	return report.Finding{
		Rule: f.rule.ID, Level: f.rule.Level, Strength: f.rule.Strength, Source: f.rule.SourceID,
		Path: formatter.Format(f.Path), Line: int(f.Line), Column: int(f.Column),
		Message: f.Message, Fix: f.effectiveFix(),
		Fingerprint: f.fingerprint(), Excerpt: f.excerpt,
	}
}
