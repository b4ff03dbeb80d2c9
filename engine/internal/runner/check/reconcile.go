package check

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check/suppression"
	"github.com/rulegate/evaluate/engine/internal/workspace/baseline"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// reconcileSuppressions compares the waivers and the baseline with outcomes, and writes the baseline if requested.
// It returns the outcome of core/settings, whose findings are the stale waivers and baseline entries.
func (c *checker) reconcileSuppressions(outcomes []outcome) (result outcome, err error) {
	if c.baselinePath == "" && len(c.waivers) == 0 {
		return result, nil
	}
	if err := c.enforceBaselineCounts(outcomes); err != nil {
		return result, err
	}
	covered := c.computeCoverage(outcomes)
	stale := c.findStaleWaivers(outcomes, covered)
	if c.request.WriteBaseline != "" {
		err = c.writeBaseline(outcomes, covered)
	} else {
		stale = append(stale, c.findStaleBaselineEntries(outcomes, covered)...)
	}
	if err != nil || len(stale) == 0 {
		return result, err
	}
	gates, err := c.MatchGates(pack.CoreName)
	if err != nil {
		return result, err
	}
	settingsGate := gates[slices.IndexFunc(gates, func(gate *pack.Gate) bool { return gate.Name == "settings" })]
	result, err = c.buildOutcome(settingsGate, ".", observations{staleSuppressions: stale})
	for i := range result.findings {
		if result.findings[i].Path == config.FileName {
			result.findings[i].setExcerpt(c.snap.Redactor(config.FileName))
		}
	}
	return result, err
}

// findStaleWaivers returns the waivers that have expired but still match, and those that provably match nothing.
func (c *checker) findStaleWaivers(outcomes []outcome, covered *coverage) (stale []*ast.Term) {
	for i, waiver := range c.waivers {
		isUsed := matchesAnyFinding(&waiver, outcomes)
		if (isUsed && waiver.IsExpired) || (!isUsed && covered.coversWaiver(&waiver)) {
			stale = append(stale, document.LocationTerm(c.env.Settings.Locate("waive", i),
				terms.Field("kind", "waiver"), terms.Field("rule", waiver.Rule), terms.Field("of", waiver.Path),
				terms.Field("until", waiver.Until), terms.Field("expired", waiver.IsExpired)))
		}
	}
	return stale
}

func matchesAnyFinding(waiver *suppression.Waiver, outcomes []outcome) bool {
	for f := range iterateFindings(outcomes) {
		if waiver.Matches(f.rule.ID, f.Path) {
			return true
		}
	}
	return false
}

// findStaleBaselineEntries returns the entries that provably match nothing, and those that lack a content digest.
func (c *checker) findStaleBaselineEntries(outcomes []outcome, covered *coverage) (stale []*ast.Term) {
	if len(c.baselineEntries) == 0 {
		return nil
	}
	unmatched := maps.Clone(c.baselineEntries)
	var unpinned []baseline.Entry
	for f := range iterateFindings(outcomes) {
		fingerprint := f.fingerprint()
		entry, isFirstMatch := unmatched[fingerprint]
		if isFirstMatch && entry.ContentSHA256 == "" && c.digestUnreadContent(f) != "" {
			unpinned = append(unpinned, entry)
		}
		delete(unmatched, fingerprint)
	}
	file, _ := paths.RealPath(c.baselinePath) // it has been read
	if entry, err := config.ResolveEntry(c.snap, c.baselinePath); err == nil {
		file = entry.Path
	}
	buildTerm := func(kind string, entry baseline.Entry) *ast.Term {
		return document.LocationTerm(document.Location{Path: file, Position: entry.Position},
			terms.Field("kind", kind), terms.Field("rule", entry.Rule), terms.Field("of", entry.Path),
			terms.Field("expired", false))
	}
	for _, entry := range unmatched {
		if covered.covers(entry.Rule, entry.Path) {
			stale = append(stale, buildTerm("baseline", entry))
		}
	}
	for _, entry := range unpinned {
		stale = append(stale, buildTerm("unpinned", entry))
	}
	return stale
}
