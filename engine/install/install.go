// Package install adds the hook, an MCP server, and the packs' skills and roles to a project's settings for an agent's host.
package install

import (
	"cmp"
	"context"
	"fmt"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/analysis/host"
)

// programName is looked up in PATH by the host. The settings are shared between machines, so they contain no path.
const programName = "evaluate"

// Request describes what to install or remove.
type Request struct {
	// Host is the name of one of [Hosts], such as "claude" or "codex".
	Host string
	// Pack selects the pack whose server, skills and roles are installed. The default is every pack.
	Pack string
	// Root is the project directory. The default is the current directory.
	Root string
	// Policies lists the policy directories that the hook and the server must load: those of the engine.
	Policies []string
	// Remove removes what was installed, except what has been edited since.
	Remove bool
	// DryRun returns the result without changing any file.
	DryRun bool
}

// Result describes what [Run] did.
type Result struct {
	// Changes is empty if the project was already in the requested state.
	Changes []Change
	// Kept has a sentence for each entry that was not changed because the user wrote or edited it.
	Kept []string
	// Approval says what the user must do before the host uses the changes, if anything.
	Approval string
}

// Change is a change to one file.
type Change struct {
	// Op is "create", "update" or "remove".
	Op string
	// Path is relative to the project directory.
	Path string
}

// The values of [Change.Op].
const (
	opCreate = "create"
	opUpdate = "update"
	opRemove = "remove"
)

// Host identifies a supported host.
type Host struct {
	// Name is the value for [Request.Host], and Title is the name of the product.
	Name, Title string
}

// Hosts returns the hosts that [Run] and the hook support.
func Hosts() (hosts []Host) {
	for _, supported := range host.All() {
		hosts = append(hosts, Host{Name: supported.Name, Title: supported.Title})
	}
	return hosts
}

// Run applies all of the changes that request needs, or none.
func Run(ctx context.Context, rules *engine.Engine, request Request) (Result, error) {
	targetHost, err := host.Find(request.Host)
	if err != nil {
		return Result{}, err
	}
	packs, err := rules.Packs(request.Pack)
	if err != nil {
		return Result{}, err
	}
	rootDir := cmp.Or(request.Root, ".")
	var rolesByPack map[string][]engine.Role
	if !request.Remove { // this reads the workspace, so it precedes the lock
		if rolesByPack, err = findRoles(ctx, rules, packs, rootDir); err != nil {
			return Result{}, err
		}
	}
	project, err := openProject(ctx, rootDir, request.DryRun)
	if err != nil {
		return Result{}, err
	}
	defer project.snapshot.Close()
	planner := &planner{Request: request, host: targetHost, packs: packs, rolesByPack: rolesByPack, project: project}
	if err := planner.planChanges(); err != nil {
		return Result{}, fmt.Errorf("nothing was changed: %w", err)
	}
	if request.DryRun || len(project.result.Changes) == 0 {
		return project.result, nil
	}
	if !request.Remove {
		project.result.Approval = targetHost.ApprovalHint
	}
	return project.result, project.commit()
}

// planner stages the changes of one request in a project.
type planner struct {
	Request
	host  *host.Host
	packs []engine.Pack
	// rolesByPack omits a pack whose roles are unknown.
	rolesByPack map[string][]engine.Role
	project     *project
}

func (p *planner) planChanges() error {
	servers, err := openServerFile(p.project, p.host)
	if err != nil {
		return err
	}
	if err := p.planServers(servers); err != nil {
		return err
	}
	// One hook serves every pack, so it stays while any server does.
	isHookUnused := p.Pack == "" || !hasEvaluateServer(servers)
	if err := p.planHook(isHookUnused); err != nil {
		return err
	}
	for _, file := range p.project.settingsFiles {
		if err := file.save(); err != nil {
			return err
		}
	}
	// The server of all packs needs every skill and role.
	if p.Remove && !isHookUnused && servers.entries()[programName].runsEvaluate() {
		return nil
	}
	for _, pack := range p.packs {
		if err := p.planSkills(pack); err != nil {
			return err
		}
		if err := p.planAgents(pack.Name); err != nil {
			return err
		}
	}
	return nil
}

// appendPolicyFlags returns args, followed by a --policy flag for each of the request's policies.
func (p *planner) appendPolicyFlags(args ...string) []string {
	for _, dir := range p.Policies {
		args = append(args, "--policy", dir)
	}
	return args
}
