package engine

import "github.com/rulegate/evaluate/engine/report"

// Rule describes a rule, from its METADATA.
type Rule struct {
	// ID is "pack/gate/name".
	ID    string `json:"id"`
	Title string `json:"title"`
	// Description says when the rule fires, in Markdown.
	Description string       `json:"description"`
	Level       report.Level `json:"level"`
	Strength    string       `json:"strength"`
	Source      Source       `json:"source"`
	Fix         string       `json:"fix"`
}

// Source is the document that a rule is based on.
type Source struct {
	ID string `json:"id"`
	// Authority runs from A, the owner's normative text, to F, unverified. It caps a rule's strength.
	Authority string `json:"authority"`
	Title     string `json:"title"`
	URL       string `json:"url,omitempty"`
}

// Rules returns the rules whose id, gate or pack matches a glob, in the packs' own order.
// "*" matches all. It is an error if none matches.
func (e *Engine) Rules(glob string) (rules []Rule, err error) {
	defer recoverInto(&err)
	loaded, err := e.policies.MatchRules(glob)
	for _, rule := range loaded {
		rules = append(rules, Rule{
			ID: rule.ID, Title: rule.Title, Description: rule.Description, Fix: rule.Fix,
			Level: rule.Level, Strength: rule.Strength,
			Source: Source{
				ID: rule.SourceID, Authority: rule.Source.Authority, Title: rule.Source.Title, URL: rule.Source.URL,
			},
		})
	}
	return rules, err
}
