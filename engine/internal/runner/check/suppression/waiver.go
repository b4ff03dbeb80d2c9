package suppression

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

const globMetacharacters = `*?[{\`

// Waiver is an entry of the settings' waive list, with its rule glob resolved.
type Waiver struct {
	config.Waiver
	Rules     RuleSet
	IsExpired bool
	// literalPrefix is the start of Path before any metacharacter, which rejects most paths cheaply.
	literalPrefix string
}

// ResolveWaivers validates the waivers of settings, and marks those that have expired by now.
func ResolveWaivers(matcher RuleMatcher, settings *config.Settings, now time.Time) ([]Waiver, error) {
	waivers := make([]Waiver, len(settings.Waive))
	for i, entry := range settings.Waive {
		rules, err := resolveGlob(matcher, entry.Rule)
		if err != nil {
			return nil, settings.WrapError(err, "waive", i, "rule")
		}
		entry.Path = path.Clean(entry.Path)
		if !doublestar.ValidatePattern(entry.Path) || !filepath.IsLocal(entry.Path) {
			err := fmt.Errorf("%q is not a valid glob of paths in the workspace", entry.Path)
			return nil, settings.WrapError(err, "waive", i, "path")
		}
		if _, err := time.Parse(time.DateOnly, entry.Until); err != nil && entry.Until != "" {
			return nil, settings.WrapError(fmt.Errorf("there is no day %s", entry.Until), "waive", i, "until")
		}
		prefix := entry.Path[:strings.IndexAny(entry.Path+"*", globMetacharacters)]
		waivers[i] = Waiver{
			Waiver:        entry,
			Rules:         rules,
			IsExpired:     entry.Until != "" && entry.Until < now.UTC().Format(time.DateOnly),
			literalPrefix: strings.TrimRight(prefix, "./"),
		}
	}
	return waivers, nil
}

// Matches reports whether the waiver is for a rule at the path name.
// A glob that matches a directory matches everything in it, as in the ignore setting.
func (w *Waiver) Matches(ruleID, name string) bool {
	if !strings.HasPrefix(name, w.literalPrefix) || !w.Rules[ruleID] {
		return false
	}
	for !doublestar.MatchUnvalidated(w.Path, name) {
		name = path.Dir(name)
		if name == "." || name == "/" {
			return w.Path == name
		}
	}
	return true
}

// BasePath returns the longest literal path that contains every path which the waiver matches.
func (w *Waiver) BasePath() string {
	if !strings.ContainsAny(w.Path, globMetacharacters) {
		return w.Path
	}
	base, _ := doublestar.SplitPattern(w.Path)
	return base
}
