package check

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check/suppression"
	"github.com/rulegate/evaluate/engine/internal/workspace/baseline"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// loadBaseline reads the baseline of the request, or else that of settings. It excludes each of them from the inputs.
func (c *checker) loadBaseline(settings *config.Settings) (err error) {
	var settingsPath string
	if settings.Baseline != "" {
		settingsPath, err = settings.ResolvePath("baseline", settings.Baseline)
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.Join(err, errors.New("make it with --write-baseline "+settingsPath))
		}
		if err != nil && c.request.Baseline == "" && c.request.WriteBaseline == "" {
			return err
		}
	}
	for _, osPath := range []string{settingsPath, c.request.Baseline, c.request.WriteBaseline} {
		if osPath != "" {
			c.request.Exclude = append(slices.Clip(c.request.Exclude), osPath)
			c.baselinePath = osPath
		}
	}
	switch {
	case c.request.WriteBaseline != "":
		c.baselineEntries, err = baseline.ReadForUpdate(c.baselinePath, c.snap.Limits)
	case c.baselinePath != "":
		c.baselineEntries, err = baseline.Read(c.baselinePath, c.snap.Limits)
	}
	return err
}

func canBeBaselined(ruleID string) bool {
	return ruleID != suppression.RuleErrorID && !strings.HasPrefix(ruleID, pack.CoreName+"/settings/")
}

// applyBaseline waives as many findings with a fingerprint as its entry counts, in order of position.
func (c *checker) applyBaseline(candidates []*finding, baseDir string) {
	slices.SortFunc(candidates, func(a, b *finding) int { return compareFindings(*a, *b) })
	counts := map[string]int{}
	for i, f := range candidates {
		inWorkspace := *f
		inWorkspace.Path = path.Join(baseDir, f.Path)
		fingerprint := inWorkspace.fingerprint()
		if i == 0 || compareFindings(*candidates[i-1], *f) != 0 {
			counts[fingerprint]++
		}
		entry := c.baselineEntries[fingerprint]
		isUnchanged := entry.ContentSHA256 == "" || entry.ContentSHA256 == c.digestContent(inWorkspace.Path)
		f.isBaselined = c.request.WriteBaseline != "" || (counts[fingerprint] <= entry.Count && isUnchanged)
		f.isWaived = f.isBaselined
	}
}

// enforceBaselineCounts applies the baseline to all outcomes together, since several subjects can report on one file.
func (c *checker) enforceBaselineCounts(outcomes []outcome) (err error) {
	var baselined []*finding
	for f := range iterateFindings(outcomes) {
		if f.isBaselined {
			baselined = append(baselined, f)
		}
	}
	c.applyBaseline(baselined, "")
	if !slices.ContainsFunc(baselined, func(f *finding) bool { return !f.isBaselined }) {
		return nil
	}
	for i := range outcomes {
		if len(outcomes[i].findings) == 0 {
			continue
		}
		if outcomes[i].status, err = c.computeStatus(outcomes[i].findings); err != nil {
			return err
		}
	}
	return nil
}

// digestUnreadContent returns the digest of a finding's file if the finding is a read or parse error, and else "".
func (c *checker) digestUnreadContent(f *finding) string {
	if path.Dir(f.rule.ID) != pack.CoreName+"/input" && !c.snap.HasParseError(f.Location) {
		return ""
	}
	return c.digestContent(f.Path)
}

// digestContent returns a file's SHA-256 with normalized line endings, or "" if it cannot be opened.
func (c *checker) digestContent(name string) string {
	digest, err := c.snap.ComputeDigestByName(name, snapshot.HashOptions{Algorithm: "sha256", AsText: true})
	if err != nil { // it may be too large to decode
		digest, _ = c.snap.ComputeDigestByName(name, snapshot.HashOptions{Algorithm: "sha256"})
	}
	return digest
}

// writeBaseline keeps the old entries that the check did not cover, so that part of a workspace can be recorded alone.
func (c *checker) writeBaseline(outcomes []outcome, covered *coverage) error {
	var baselined []finding
	for f := range iterateFindings(outcomes) {
		if f.isBaselined {
			baselined = append(baselined, *f)
		} else if f.rule.ID == suppression.RuleErrorID && !f.isWaived {
			return fmt.Errorf("no baseline is written while a rule gives no result: %s: %s",
				config.NewPathFormatter(c.snap.Dir).Format(f.Path), f.Message)
		}
	}
	entries := map[string]baseline.Entry{}
	for _, f := range sortAndDeduplicate(baselined) {
		fingerprint := f.fingerprint()
		entries[fingerprint] = baseline.Entry{
			Path: f.Path, Rule: f.rule.ID, Message: f.Message, Count: entries[fingerprint].Count + 1,
			Fingerprint: fingerprint, ContentSHA256: c.digestUnreadContent(&f),
		}
	}
	for fingerprint, old := range c.baselineEntries {
		if old.Count > entries[fingerprint].Count && (c.selection.skippedRules[old.Rule] || !covered.covers(old.Rule, old.Path)) {
			entries[fingerprint] = old
		}
	}
	return baseline.Write(c.baselinePath, slices.Collect(maps.Values(entries)))
}
