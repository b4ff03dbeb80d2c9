package check

import (
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/runner/check/suppression"
	"github.com/rulegate/evaluate/engine/internal/workspace/baseline"
	"github.com/rulegate/evaluate/engine/report"
)

// suppressions overrides the levels of findings, and waives some. Its zero value, which commands use, changes nothing.
type suppressions struct {
	levels  map[string]report.Level
	waivers []suppression.Waiver
	// baselinePath is the baseline's OS path, and baselineEntries has its entries by fingerprint.
	baselinePath    string
	baselineEntries map[string]baseline.Entry
}

// applySuppressions sets the levels of one outcome's findings, and waives those that are suppressed.
// Their paths are relative to baseDir.
func (c *checker) applySuppressions(findings []finding, baseDir string) {
	var baselineCandidates []*finding
	for i := range findings {
		f := &findings[i]
		if level, ok := c.levels[f.rule.ID]; ok && level != suppression.Off {
			overridden := *f.rule
			overridden.Level = level
			f.rule = &overridden
		}
		f.isWaived = f.isWaived || c.selection.skippedRules[f.rule.ID] || c.hasWaiver(f, baseDir)
		if !f.isWaived && c.baselinePath != "" && canBeBaselined(f.rule.ID) {
			baselineCandidates = append(baselineCandidates, f)
		}
	}
	c.applyBaseline(baselineCandidates, baseDir)
}

func (s *suppressions) hasWaiver(f *finding, baseDir string) bool {
	return slices.ContainsFunc(s.waivers, func(waiver suppression.Waiver) bool {
		return !waiver.IsExpired && waiver.Matches(f.rule.ID, path.Join(baseDir, f.Path))
	})
}
