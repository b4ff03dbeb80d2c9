package install

import (
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

const customAgentFormat = "%s is a custom agent, so it is unchanged"

// agentNamePattern matches the names that are safe as file names.
var agentNamePattern = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

// findRoles returns the roles of each of packs in rootDir. It omits a pack whose roles are unknown.
func findRoles(
	ctx context.Context, rules *engine.Engine, packs []engine.Pack, rootDir string,
) (map[string][]engine.Role, error) {
	rolesByPack := map[string][]engine.Role{}
	for _, pack := range packs {
		roles, isKnown, err := rules.Roles(ctx, pack.Name, rootDir)
		if err != nil {
			return nil, err
		}
		if isKnown {
			rolesByPack[pack.Name] = roles
		}
	}
	return rolesByPack, nil
}

// planAgents registers each role of a pack as a sub-agent, and removes the agents of its former roles.
// A checksum file in the host's directory of agents lists the files that were installed for the pack.
func (p *planner) planAgents(packName string) error {
	roles, isKnown := p.rolesByPack[packName]
	checksumName := "." + packName + checksumFileName
	checksumPath := path.Join(p.host.AgentsDir, checksumName)
	if (!isKnown && !p.Remove) || (len(roles) == 0 && p.project.snapshot.Resolve(checksumPath).Kind != snapshot.File) {
		return nil
	}
	if p.project.snapshot.Resolve(p.host.AgentsDir).Kind == snapshot.Outside {
		p.project.reportKept("%s resolves to a path outside the project, so no role is registered there", p.host.AgentsDir)
		return nil
	}
	checksumFile, _, err := p.project.readFile(checksumPath)
	if err != nil {
		return err
	}
	newFiles, err := p.formatAgentFiles(roles)
	if err != nil {
		return err
	}
	currentChecksums, err := p.excludeUserAgents(newFiles, parseChecksums(checksumFile))
	if err != nil {
		return err
	}
	currentChecksums[checksumName] = computeChecksum(checksumFile)
	if len(newFiles) > 0 {
		newFiles[checksumName] = formatChecksums(newFiles)
	}
	return p.project.replaceFiles(p.host.AgentsDir, currentChecksums, newFiles)
}

// excludeUserAgents deletes from newFiles each file that the user wrote, edited or linked.
// It returns the checksums of the installed files that are unchanged.
func (p *planner) excludeUserAgents(
	newFiles map[string][]byte, installedChecksums map[string]string,
) (currentChecksums map[string]string, err error) {
	currentChecksums = map[string]string{}
	fileNames := slices.AppendSeq(slices.Collect(maps.Keys(newFiles)), maps.Keys(installedChecksums))
	slices.Sort(fileNames)
	for _, fileName := range slices.Compact(fileNames) {
		filePath := path.Join(p.host.AgentsDir, fileName)
		if !p.project.snapshot.Resolve(filePath).Link {
			content, exists, err := p.project.readFile(filePath)
			if err != nil {
				return nil, err
			}
			if !exists {
				continue
			}
			if computeChecksum(content) == installedChecksums[fileName] {
				currentChecksums[fileName] = installedChecksums[fileName]
				continue
			}
		}
		delete(newFiles, fileName)
		p.project.reportKept(customAgentFormat, filePath)
	}
	return currentChecksums, nil
}

// formatAgentFiles returns the content of each role's agent file, by file name.
func (p *planner) formatAgentFiles(roles []engine.Role) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, role := range roles {
		if !agentNamePattern.MatchString(role.Name) {
			p.project.reportKept("the role %q is not registered; use only letters, digits, _, . and - in its name", role.Name)
			continue
		}
		// A host whose suffix is .agent.md also loads NAME.md, which a second file would shadow.
		aliasPath := path.Join(p.host.AgentsDir, role.Name+path.Ext(p.host.AgentSuffix))
		if !strings.HasSuffix(aliasPath, p.host.AgentSuffix) && p.project.snapshot.Resolve(aliasPath).Kind != snapshot.Missing {
			p.project.reportKept(customAgentFormat, aliasPath)
			continue
		}
		content, err := formatAgent(p.host, role)
		if err != nil {
			return nil, err
		}
		files[role.Name+p.host.AgentSuffix] = content
	}
	return files, nil
}

func formatAgent(targetHost *host.Host, role engine.Role) ([]byte, error) {
	definition := struct {
		Name         string `toml:"name" yaml:"name"`
		Description  string `toml:"description" yaml:"description"`
		Tools        string `toml:"-" yaml:"tools,omitempty"`
		Instructions string `toml:"developer_instructions,multiline" yaml:"-"`
	}{Name: role.Name, Description: role.Description, Instructions: strings.TrimSpace(role.Instructions) + "\n"}
	if targetHost.AcceptsClaudeTools {
		definition.Tools = strings.Join(role.Tools, ", ")
	}
	if targetHost.AgentFormat == host.TOMLAgent {
		return toml.Marshal(definition)
	}
	frontMatter, err := yaml.Marshal(definition)
	return fmt.Appendf(nil, "---\n%s---\n\n%s", frontMatter, definition.Instructions), err
}
