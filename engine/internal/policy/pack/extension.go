package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// Base returns the pack whose subjects and gates this one uses: the one that it extends, or itself.
func (p *Pack) Base() *Pack { return cmp.Or(p.base, p) }

// FindExtensible returns the pack of that name, if it has subjects of its own for an extension to check.
func (c *Catalog) FindExtensible(name string) (*Pack, error) {
	var extensible []string
	for _, pack := range c.Packs() {
		if len(pack.Markers) > 0 && pack.Extends == "" {
			extensible = append(extensible, pack.Name)
		}
	}
	if c.packs[name] != nil && !slices.Contains(extensible, name) {
		return nil, fmt.Errorf("the pack %s has no subjects of its own; extend %s", name, message.JoinOr(extensible))
	}
	return c.packs[name], requireKnownNames("pack", []string{name}, extensible)
}

func (c *Catalog) linkExtensions() error {
	for _, pack := range c.Packs() {
		if pack.Extends == "" {
			continue
		}
		if err := c.linkExtension(pack); err != nil {
			return pack.locateError(err)
		}
	}
	return nil
}

// linkExtension links a pack to its base, and appends its new gates to the base's.
func (c *Catalog) linkExtension(pack *Pack) error {
	base, err := c.FindExtensible(pack.Extends)
	if err != nil {
		return newManifestError(err, "extends")
	}
	hasKey := map[string]bool{
		"markers": pack.Markers != nil, "skip": pack.Skip != nil, "reserves": pack.Reserves != nil, "rooted": pack.Rooted,
	}
	for _, key := range slices.Sorted(maps.Keys(hasKey)) {
		if hasKey[key] {
			err := fmt.Errorf("a pack that extends %s checks its subjects, so it cannot have %q", base.Name, key)
			return newManifestError(err, key)
		}
	}
	for i, gate := range pack.Gates {
		earlier := listGateNames(base.Gates)
		switch {
		case !slices.Contains(earlier, gate.Name):
			if err := gate.checkNeeds(earlier); err != nil {
				return newManifestError(err, "gates", i, "needs")
			}
			if gate.Shares != nil {
				err := errors.New("a gate that is added to another pack cannot share rules")
				return newManifestError(err, "gates", i, "shares")
			}
			gate.addedBy = pack
			base.Gates = append(base.Gates, gate)
		case !reflect.DeepEqual(gate, GateSpec{Name: gate.Name, Description: gate.Description}):
			err := fmt.Errorf("%s has the gate %q already, and that cannot be changed", base.Name, gate.Name)
			return newManifestError(err, "gates", i)
		}
	}
	pack.base = base
	pack.Gates = nil
	base.extensions = append(base.extensions, pack)
	return nil
}

func listGateNames(gates []GateSpec) (names []string) {
	for _, gate := range gates {
		names = append(names, gate.Name)
	}
	return names
}

// extendsGate reports whether an extension declares a gate or adds rules to it.
func (c *Catalog) extendsGate(extension *Pack, spec *GateSpec) bool {
	return spec.addedBy == extension || c.hasPackage(extension, spec.Name)
}

// appendExtensionRules appends the rules that extensions add to a gate. None can replace another.
func (c *Catalog) appendExtensionRules(rules []*Rule, base *Pack, spec *GateSpec) ([]*Rule, error) {
	for _, extension := range base.extensions {
		if !c.extendsGate(extension, spec) {
			continue
		}
		added, err := c.loadRules(extension, base.Name+"/"+spec.Name, spec.Name)
		if err != nil {
			return nil, err
		}
		for _, rule := range added {
			index := slices.IndexFunc(rules, func(other *Rule) bool { return other.ID == rule.ID })
			if index >= 0 {
				return nil, rego.Errorf(rule.Location, "the pack %s has the rule %s already; rename %q",
					rules[index].Pack, rule.ID, path.Base(rule.ID))
			}
		}
		rules = append(rules, added...)
	}
	return rules, nil
}

// validateExtension loads the gates that a pack extends, and no others.
func (c *Catalog) validateExtension(pack *Pack) error {
	if pack.base == nil {
		return nil
	}
	for _, rule := range entryPoints {
		files := c.listPackageFiles(pack, rule[0])
		if len(files) > 0 {
			return fmt.Errorf("%s: a pack that extends %s cannot have the package %s",
				files[0].formatLocation(), pack.Extends, pack.Package(rule[0]))
		}
	}
	_, err := c.ListRules(func(other *Pack) bool { return other == pack })
	return err
}

// ListRules returns the rules that the selected packs define, including those that they add to another pack's gates.
func (c *Catalog) ListRules(isSelected func(*Pack) bool) (rules []*Rule, err error) {
	for _, pack := range c.Packs() {
		if !isSelected(pack) {
			continue
		}
		for _, spec := range pack.Base().Gates {
			if pack.base != nil && !c.extendsGate(pack, &spec) {
				continue
			}
			gate, err := c.LoadGate(pack.Base(), &spec)
			if err != nil {
				return nil, err
			}
			for _, rule := range gate.Rules {
				if rule.Pack == pack.Name {
					rules = append(rules, rule)
				}
			}
		}
	}
	return rules, nil
}
