package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// Policies contains the packs and the plain Rego that a check can evaluate. It is safe for concurrent use.
type Policies struct {
	Catalog *pack.Catalog
	// Conftest is nil without plain Rego.
	Conftest *conftest.Policy
	// CallerPacks names the packs that the caller added. The others are built in, or come from the workspace's settings.
	CallerPacks []string
	// MaxLockSeconds, if set, caps the workspace's own limit.
	MaxLockSeconds int
}

// OpenWorkspace returns the environment of the workspace at dir. The caller closes its Snapshot.
func (p Policies) OpenWorkspace(dir string) (builtin.Environment, error) {
	env, err := p.Catalog.OpenWorkspace(dir)
	if err == nil && p.MaxLockSeconds > 0 {
		env.Snapshot.Limits.LockSeconds = min(env.Snapshot.Limits.LockSeconds, p.MaxLockSeconds)
	}
	return env, err
}

func (p Policies) listPackNames() (names []string) {
	for _, loaded := range p.Catalog.Packs() {
		names = append(names, loaded.Name)
	}
	if p.Conftest != nil {
		names = append(names, conftest.PackName)
	}
	return names
}

func (p Policies) listGateIDs() (ids []string) {
	for _, loaded := range p.Catalog.Packs() {
		for _, gate := range loaded.Gates {
			ids = append(ids, loaded.Name+"/"+gate.Name)
		}
	}
	if p.Conftest != nil {
		for _, gate := range p.Conftest.Gates {
			ids = append(ids, gate.ID)
		}
	}
	return ids
}

// getPackName returns the first segment of the id of a gate or a rule.
func getPackName(id string) string {
	name, _, _ := strings.Cut(id, "/")
	return name
}

// MatchGates returns the gates of the packs whose name matches a glob, with their rules.
func (p Policies) MatchGates(packGlob string) (gates []*pack.Gate, err error) {
	for _, name := range p.listPackNames() {
		if !doublestar.MatchUnvalidated(packGlob, name) {
			continue
		}
		if name == conftest.PackName {
			for _, gate := range p.Conftest.Gates {
				gates = append(gates, gate.Gate)
			}
			continue
		}
		matched, _ := p.Catalog.Pack(name)
		packGates, err := p.Catalog.LoadGates(matched)
		if err != nil {
			return nil, err
		}
		gates = append(gates, packGates...)
	}
	return gates, nil
}

// MatchRules returns the rules whose id, gate or pack matches a glob. It is an error if there are none.
func (p Policies) MatchRules(glob string) (rules []*pack.Rule, err error) {
	if !doublestar.ValidatePattern(glob) {
		return nil, fmt.Errorf("%q is not a valid glob", glob)
	}
	packGlob := getPackName(glob)
	if !slices.Contains(p.listPackNames(), packGlob) {
		packGlob = "*"
	} else if named, err := p.Catalog.Pack(packGlob); err == nil {
		packGlob = named.Base().Name
	}
	gates, err := p.MatchGates(packGlob)
	if err != nil {
		return nil, err
	}
	var ruleIDs []string
	for _, gate := range gates {
		matchesGate := doublestar.MatchUnvalidated(glob, gate.ID) || doublestar.MatchUnvalidated(glob, path.Dir(gate.ID))
		for _, rule := range gate.Rules {
			ruleIDs = append(ruleIDs, rule.ID)
			if matchesGate || (glob != "" && glob == rule.Pack) || doublestar.MatchUnvalidated(glob, rule.ID) {
				rules = append(rules, rule)
			}
		}
	}
	if len(rules) == 0 {
		return nil, message.NewUnknownNameError("rule", glob, ruleIDs)
	}
	return rules, nil
}
