package check

import (
	"fmt"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check/suppression"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// applySettings sets the selection and the suppressions from the workspace's settings and the request.
func (c *checker) applySettings(settings *config.Settings) (err error) {
	if c.selection, err = c.buildSelectionWithDefaults(settings); err != nil {
		return err
	}
	if c.levels, err = suppression.ResolveLevels(c.Policies, settings); err != nil {
		return err
	}
	for id, level := range c.levels {
		if level == suppression.Off {
			c.selection.skippedRules[id] = true
		}
	}
	if c.waivers, err = suppression.ResolveWaivers(c.Policies, settings, c.env.Now); err != nil {
		return err
	}
	return c.loadBaseline(settings)
}

// buildSelectionWithDefaults uses the packs in settings if the request names none. The caller's policies stay enabled.
func (c *checker) buildSelectionWithDefaults(settings *config.Settings) (selection, error) {
	for i, name := range settings.Packs {
		if !slices.Contains(c.listPackNames(), name) {
			return selection{}, settings.WrapError(message.NewUnknownNameError("pack", name, c.listPackNames()), "packs", i)
		}
	}
	req := c.request
	if len(settings.Packs) == 0 || isFiltered(req) {
		return c.buildSelection(req)
	}
	req.Packs = slices.Concat(settings.Packs, c.CallerPacks)
	selected, err := c.buildSelection(req)
	if err != nil {
		return selected, err
	}
	omitted := c.findOmittedPacks(selected)
	if len(omitted) > 0 {
		err := fmt.Errorf("packs turns off a policy that these settings name; add %s to packs, or remove it from policy",
			message.JoinOr(omitted))
		return selected, settings.WrapError(err, "packs")
	}
	return selected, nil
}

// findOmittedPacks returns the packs of a policy path of which a selection runs no gate at all.
func (p Policies) findOmittedPacks(selected selection) []string {
	if p.Conftest != nil && len(selected.conftestGates) == 0 {
		return []string{conftest.PackName}
	}
	for _, sameRoot := range p.Catalog.UserPacksByRoot() {
		var omitted []string
		sameRoot = slices.DeleteFunc(sameRoot, func(userPack *pack.Pack) bool { return len(userPack.Base().Markers) == 0 })
		for _, userPack := range sameRoot {
			if !slices.Contains(selected.packs, userPack.Base()) {
				omitted = append(omitted, userPack.Name)
			}
		}
		if len(omitted) > 0 && len(omitted) == len(sameRoot) {
			return omitted
		}
	}
	return nil
}
