package command

import "github.com/rulegate/evaluate/engine/internal/policy/pack"

// CanRunPrograms reports whether c is an action that has a runs rule.
func (c *Command) CanRunPrograms() (bool, error) {
	if c.verb != pack.Do {
		return false, nil
	}
	return c.catalog.DefinesRuns(c.pack, c.name)
}
