package check

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check/suppression"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
	"github.com/rulegate/evaluate/engine/report"
)

// coverage records which rules a check evaluated on which paths. It is conservative: if in doubt, a path is uncovered.
type coverage struct {
	*checker
	// gaps contains the subjects that were not checked in full, and gapAncestors the directories above them.
	gaps, gapAncestors map[coverageGap]bool
}

// coverageGap is a path that the rules of a gate or a pack did not check in full.
type coverageGap struct{ gateOrPack, path string }

// computeCoverage also adds gaps for the core pack, whose findings can come from any gate.
func (c *checker) computeCoverage(outcomes []outcome) *coverage {
	covered := &coverage{checker: c, gaps: map[coverageGap]bool{}, gapAncestors: map[coverageGap]bool{}}
	for _, omitted := range c.omittedSubjects {
		covered.addGap(omitted.path, omitted.gateOrPack, pack.CoreName)
	}
	for _, result := range outcomes {
		switch {
		case result.status == report.Blocked:
			covered.addGap(result.subject, result.gate.ID, pack.CoreName)
		case !slices.ContainsFunc(result.findings, func(f finding) bool { return f.isFromCore() && !f.isWaived }):
		case getPackName(result.gate.ID) == pack.CoreName:
			covered.addGap(result.subject, c.listPackNames()...)
		default:
			covered.addGap(result.subject, result.gate.ID)
		}
	}
	return covered
}

func (c *coverage) addGap(subject string, gatesOrPacks ...string) {
	// A pack's subject that is a file can have findings in other files of its directory.
	if getPackName(gatesOrPacks[0]) != conftest.PackName && c.snap.Resolve(subject).Kind == snapshot.File {
		subject = path.Dir(subject)
	}
	for _, id := range gatesOrPacks {
		c.gaps[coverageGap{id, subject}] = true
		for _, dir := range paths.Ancestors(subject) {
			c.gapAncestors[coverageGap{id, dir}] = true
		}
	}
}

func (c *coverage) isGateSelected(gateID string) bool {
	packName, gateName, _ := strings.Cut(gateID, "/")
	switch packName {
	case pack.CoreName:
		return !isFiltered(c.request)
	case conftest.PackName:
		return (!c.request.Combine || c.scope.IsWholeWorkspace()) &&
			slices.ContainsFunc(c.selection.conftestGates, func(gate conftest.Gate) bool { return gate.ID == gateID })
	}
	return c.selection.hasGate(packName, gateName) &&
		slices.ContainsFunc(c.selection.packs, func(selected *pack.Pack) bool { return selected.Name == packName })
}

func hasGap(gaps map[coverageGap]bool, ruleID, name string) bool {
	return gaps[coverageGap{path.Dir(ruleID), name}] || gaps[coverageGap{getPackName(ruleID), name}]
}

// covers reports whether a rule has checked the path name.
func (c *coverage) covers(ruleID, name string) bool {
	isGap := func(subject string) bool { return hasGap(c.gaps, ruleID, subject) }
	return c.isGateSelected(path.Dir(ruleID)) && c.scope.Contains(name) &&
		!isGap(name) && !slices.ContainsFunc(paths.Ancestors(name), isGap)
}

// coversWaiver reports whether each rule of a waiver has checked every path that the waiver can match.
func (c *coverage) coversWaiver(waiver *suppression.Waiver) bool {
	basePath := waiver.BasePath()
	for ruleID := range waiver.Rules {
		if !c.covers(ruleID, basePath) || hasGap(c.gapAncestors, ruleID, basePath) {
			return false
		}
	}
	return true
}
