package install

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
)

// toolTimeout overrides the host's timeout for an MCP call, which an action may exceed. Actions have their own timeouts.
const toolTimeout = time.Hour

// serverEntry is the configuration of one MCP server, including any keys that the user has added.
type serverEntry map[string]any

func (e serverEntry) runsEvaluate() bool {
	command, _ := e["command"].(string)
	args, _ := e["args"].([]any)
	return path.Base(command) == programName && len(args) > 0 && args[0] == "mcp"
}

// serverFile is a file that lists a host's MCP servers. In its methods, args are the arguments of evaluate.
type serverFile interface {
	entries() map[string]serverEntry
	// hasDefaultEntry reports whether the entry name equals the one that addEntry creates.
	hasDefaultEntry(name string, args []string) bool
	addEntry(name string, args []string) error
	// removeDefaultEntry removes the entry that addEntry created, and reports whether there was one.
	removeDefaultEntry(name string, args []string) bool
	// upgradeEntry updates the entry name if it is the default of an earlier release.
	upgradeEntry(name string, args []string) error
}

func openServerFile(p *project, targetHost *host.Host) (serverFile, error) {
	file, err := openSettingsFile(p, targetHost.ServerFile)
	if err != nil {
		return nil, err
	}
	if targetHost.ServerFormat == host.TOMLServers {
		return newTOMLServerFile(file)
	}
	return newJSONServerFile(file)
}

func hasEvaluateServer(servers serverFile) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(servers.entries())), serverEntry.runsEvaluate)
}

func (p *planner) planServers(servers serverFile) error {
	packNames := []string{p.Pack}
	if p.Remove && p.Pack == "" {
		for _, pack := range p.packs {
			packNames = append(packNames, pack.Name)
		}
	}
	for _, packName := range packNames {
		if err := p.planServer(servers, packName); err != nil {
			return err
		}
	}
	return nil
}

// planServer adds or removes the server of packName or, if that is "", the server of all packs.
func (p *planner) planServer(servers serverFile, packName string) error {
	args := []string{"mcp"}
	if packName != "" {
		args = append(args, packName)
	}
	args = p.appendPolicyFlags(args...)
	name := cmp.Or(packName, programName)
	if err := servers.upgradeEntry(name, args); err != nil {
		return err
	}
	entry, exists := servers.entries()[name]
	switch {
	case p.Remove:
		if entry.runsEvaluate() && !servers.removeDefaultEntry(name, args) {
			p.project.reportKept("%s has a custom server %q; delete it manually", p.host.ServerFile, name)
		}
	case !exists:
		return servers.addEntry(name, args)
	case !entry.runsEvaluate():
		return fmt.Errorf("%s already has a server %q, which is not evaluate; rename it", p.host.ServerFile, name)
	case !servers.hasDefaultEntry(name, args):
		p.project.reportKept("%s has a custom server %q; delete it to install the default one", p.host.ServerFile, name)
	}
	return nil
}
