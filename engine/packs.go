package engine

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// Pack describes what a pack offers to an agent's host.
type Pack struct {
	Name        string
	Description string
	// Tools contains the names that the pack gives its commands over MCP, sorted.
	Tools []Tool
	// Skills has a directory for each of the pack's Agent Skills. Its root does not exist if there is none.
	Skills fs.FS
}

// Tool gives one command another name over MCP, or several commands one name.
type Tool struct {
	Name        string
	Description string
	// Commands contains decisions and actions, each as "pack.name".
	Commands []string
}

// Packs returns the pack of that name, or for "" every pack, sorted by name.
func (e *Engine) Packs(name string) (packs []Pack, err error) {
	selected := e.policies.Catalog.Packs()
	if name != "" {
		named, err := e.policies.Catalog.Pack(name)
		if err != nil {
			return nil, err
		}
		selected = []*pack.Pack{named}
	}
	for _, loaded := range selected {
		described := Pack{Name: loaded.Name, Description: loaded.Description}
		if described.Skills, err = loaded.Skills(); err != nil {
			return nil, err
		}
		tools := loaded.CommandManifest().Tools
		for _, toolName := range slices.Sorted(maps.Keys(tools)) {
			tool := Tool{Name: toolName, Description: tools[toolName].Description}
			for _, command := range tools[toolName].Commands {
				tool.Commands = append(tool.Commands, loaded.Name+"."+command)
			}
			described.Tools = append(described.Tools, tool)
		}
		packs = append(packs, described)
	}
	return packs, nil
}
