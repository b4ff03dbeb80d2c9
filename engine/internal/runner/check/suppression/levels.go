package suppression

import (
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/report"
)

// Off is the level in the settings that disables a rule.
const Off report.Level = "off"

var levelsBySeverity = []report.Level{Off, report.Note, report.Warning, report.Error}

// ResolveLevels returns the level that settings assign to each rule that they match, whatever the order of their keys.
// A rule's own id takes precedence. Otherwise a narrower glob overrides a wider one, and then the highest level wins.
func ResolveLevels(matcher RuleMatcher, settings *config.Settings) (map[string]report.Level, error) {
	rulesByGlob, globsByRule := map[string]RuleSet{}, map[string][]string{}
	for _, glob := range slices.Sorted(maps.Keys(settings.Rules)) {
		ids, err := resolveGlob(matcher, glob)
		if err != nil {
			return nil, settings.WrapError(err, "rules", glob)
		}
		rulesByGlob[glob] = ids
		for id := range ids {
			globsByRule[id] = append(globsByRule[id], glob)
		}
	}
	levels := map[string]report.Level{}
	for id, globs := range globsByRule {
		if level, ok := settings.Rules[id]; ok {
			levels[id] = report.Level(level)
			continue
		}
		for _, glob := range globs {
			isOverridden := slices.ContainsFunc(globs, func(other string) bool {
				return rulesByGlob[other].isProperSubsetOf(rulesByGlob[glob])
			})
			level := report.Level(settings.Rules[glob])
			if !isOverridden && slices.Index(levelsBySeverity, level) > slices.Index(levelsBySeverity, levels[id]) {
				levels[id] = level
			}
		}
	}
	return levels, nil
}
