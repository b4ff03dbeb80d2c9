package check

import (
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/request"
)

// selection is the packs, gates and rules that a check evaluates.
type selection struct {
	packs         []*pack.Pack
	conftestGates []conftest.Gate
	// gateNames contains the requested gates by pack. A pack without an entry runs all of its gates.
	gateNames map[string][]string
	// skippedRules is a set of rule ids.
	skippedRules map[string]bool
}

func (p Policies) buildSelection(req request.Check) (selection, error) {
	selected := selection{gateNames: map[string][]string{}, skippedRules: map[string]bool{}}
	requested := slices.Clone(req.Packs)
	for _, name := range requested {
		if !slices.Contains(p.listPackNames(), name) {
			return selected, message.NewUnknownNameError("pack", name, p.listPackNames())
		}
	}
	for _, id := range req.Gates {
		if !slices.Contains(p.listGateIDs(), id) {
			return selected, message.NewUnknownNameError("gate", id, p.listGateIDs())
		}
		packName, gateName, _ := strings.Cut(id, "/")
		requested = append(requested, packName)
		selected.gateNames[packName] = append(selected.gateNames[packName], gateName)
	}
	for _, loaded := range p.Catalog.Packs() {
		if slices.Contains(requested, loaded.Name) {
			requested = append(requested, loaded.Base().Name)
		}
	}
	isRequested := func(name string) bool { return len(requested) == 0 || slices.Contains(requested, name) }
	if p.Conftest != nil && isRequested(conftest.PackName) {
		selected.conftestGates = slices.DeleteFunc(slices.Clone(p.Conftest.Gates), func(gate conftest.Gate) bool {
			return !selected.hasGate(conftest.PackName, gate.Name)
		})
	}
	selected.packs = slices.DeleteFunc(p.Catalog.Packs(), func(loaded *pack.Pack) bool {
		return !isRequested(loaded.Name) || len(loaded.Markers) == 0
	})
	for _, glob := range req.Skip {
		rules, err := p.MatchRules(glob)
		if err != nil {
			return selected, err
		}
		for _, rule := range rules {
			selected.skippedRules[rule.ID] = true
		}
	}
	return selected, nil
}

// isFiltered reports whether a request names the packs or gates to run.
func isFiltered(req request.Check) bool { return len(req.Packs)+len(req.Gates) > 0 }

func (s *selection) hasGate(packName, gateName string) bool {
	return s.gateNames[packName] == nil || slices.Contains(s.gateNames[packName], gateName)
}

// formatMissingInputs describes what a check that found nothing was looking for.
func (s *selection) formatMissingInputs() string {
	var missing []string
	if len(s.conftestGates) > 0 {
		missing = append(missing, "YAML, JSON or TOML file")
	}
	var unfilteredPacks []string
	for _, selected := range s.packs {
		if gateNames, ok := s.gateNames[selected.Name]; ok {
			missing = append(missing, "subject of the pack "+selected.Name+" for the gate "+message.JoinOr(gateNames))
		} else {
			unfilteredPacks = append(unfilteredPacks, selected.Name)
		}
	}
	if len(unfilteredPacks) > 0 {
		missing = append(missing, "subject of the pack "+message.JoinOr(unfilteredPacks))
	}
	if len(missing) == 0 {
		return "no selected pack has subjects of its own"
	}
	return "there is no " + strings.Join(missing, ", and no ")
}
