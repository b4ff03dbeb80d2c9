package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Source is an entry of a pack's library/PACK/sources.yaml.
type Source struct {
	Authority string `yaml:"authority"`
	Title     string `yaml:"title"`
	URL       string `yaml:"url"`
}

func (c *Catalog) loadSources(pack *Pack) (map[string]Source, error) {
	return c.sources.Get(pack.Name, func() (map[string]Source, error) {
		file, err := c.readYAML(pack.root, pack.root.library, path.Join(pack.Name, "sources.yaml"), "core.#Sources")
		if err != nil {
			return nil, err
		}
		return decodeFile[map[string]Source](file)
	})
}

// checkSources reports an invalid sources.yaml once, and not for each rule. A missing one is an error of each rule.
func (c *Catalog) checkSources(pack *Pack) error {
	if _, err := c.loadSources(pack); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// ApplyCitation returns a copy of rule that has the source which a finding cites, and a strength capped by it.
func (c *Catalog) ApplyCitation(rule *Rule, citation Citation) (*Rule, error) {
	rating, err := c.Verdict.RateStrength(rule.Strength, citation.Authority)
	if err != nil {
		return rule, fmt.Errorf("it cites a source of the unknown authority %s", message.Quote(citation.Authority))
	}
	cited := *rule
	cited.Rating = rating
	cited.SourceID = citation.ID
	cited.Source = Source{Authority: citation.Authority}
	return &cited, nil
}
