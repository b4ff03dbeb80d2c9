package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// Role describes a sub-agent that a pack's guard recognizes by its name.
type Role struct {
	Name string `json:"-"`
	// Description tells the main agent when to use the sub-agent, and Instructions is the sub-agent's prompt.
	Description  string `json:"description"`
	Instructions string `json:"instructions"`
	// Tools limits the sub-agent to these tools of Claude Code, unless it is empty.
	Tools []string `json:"tools"`
}

// Roles returns the roles of a pack in the directory rootDir, sorted by name.
// isKnown is false if the pack has no rule host_agents.roles, or if that rule is undefined in rootDir.
func (e *Engine) Roles(ctx context.Context, packName, rootDir string) (roles []Role, isKnown bool, err error) {
	defer recoverInto(&err)
	catalog := e.policies.Catalog
	rolesPack, err := catalog.Pack(packName)
	if err != nil || !catalog.DefinesRule(rolesPack, pack.RolesRule) {
		return nil, false, err
	}
	compiled, err := catalog.Compile(rolesPack.Package(pack.RolesRule[0]))
	if err != nil {
		return nil, false, err
	}
	env, err := e.policies.OpenWorkspace(rootDir)
	if err != nil {
		return nil, false, err
	}
	defer env.Snapshot.Close()
	env.Gates = e.policies
	evaluation := compiled.Begin(ctx, env, env.BuildInput())
	defer evaluation.End()
	result := evaluation.Run(rego.NewQuery(rolesPack.Ref(pack.RolesRule...)))
	if err := cmp.Or(env.Snapshot.Err(), result.Err); err != nil || result.Values[0] == nil {
		return nil, false, err
	}
	var rolesByName map[string]Role
	if err := terms.Decode(result.Values[0], &rolesByName); err != nil {
		return nil, false, fmt.Errorf("%s: %w", rolesPack.Package(pack.RolesRule...), err)
	}
	for _, name := range slices.Sorted(maps.Keys(rolesByName)) {
		role := rolesByName[name]
		if role.Description == "" || role.Instructions == "" {
			return nil, false, fmt.Errorf("the role %q of %s must have a description and instructions", name, packName)
		}
		role.Name = name
		roles = append(roles, role)
	}
	return roles, true, nil
}
