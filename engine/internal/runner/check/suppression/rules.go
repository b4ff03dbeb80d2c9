// Package suppression resolves the settings that override a rule's level or waive its findings.
package suppression

import (
	"fmt"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// RuleErrorID is the rule that reports another rule's failure to evaluate. No setting or baseline can suppress it.
const RuleErrorID = pack.CoreName + "/rule/error"

// RuleMatcher finds the rules whose id, gate or pack matches a glob. It returns an error if there are none.
type RuleMatcher interface {
	MatchRules(glob string) ([]*pack.Rule, error)
}

// RuleSet is a set of rule ids.
type RuleSet map[string]bool

func (s RuleSet) isProperSubsetOf(other RuleSet) bool {
	for id := range s {
		if !other[id] {
			return false
		}
	}
	return len(s) < len(other)
}

// resolveGlob returns the rules that a glob in the settings applies to.
// The core pack's rules report what was not checked, so only a glob that names that pack applies to them.
func resolveGlob(matcher RuleMatcher, glob string) (RuleSet, error) {
	rules, err := matcher.MatchRules(glob)
	if err != nil {
		return nil, err
	}
	packName, _, _ := strings.Cut(glob, "/")
	ids := RuleSet{}
	for _, rule := range rules {
		if packName == pack.CoreName || !strings.HasPrefix(rule.ID, pack.CoreName+"/") {
			ids[rule.ID] = true
		}
	}
	switch {
	case ids[RuleErrorID]:
		return nil, fmt.Errorf("%q would hide %s, and so let a broken rule pass; name core/input, or turn the broken rule off",
			glob, RuleErrorID)
	case len(ids) == 0:
		return nil, fmt.Errorf("%q matches only rules of %s, which must be named, as in %s", glob, pack.CoreName, rules[0].ID)
	}
	return ids, nil
}
