package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
	"github.com/rulegate/evaluate/engine/internal/runner/command"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// Workspace returns the directory that the request is checked in: its Root, or the default for that.
// It detects the projects of built-in packs only, whereas [Engine.Check] also detects those of the engine's other packs.
func (r CheckRequest) Workspace() (string, error) {
	return r.findRoot(func(dir string) bool {
		builtIn, err := loadBuiltInEngine()
		return err == nil && discover.MatchAnyProject(builtIn.policies.Catalog)(dir)
	})
}

func (r CheckRequest) findRoot(isProject func(dir string) bool) (string, error) {
	if r.Root != "" {
		return r.Root, nil
	}
	firstPath := "."
	if len(r.Paths) > 0 && r.Paths[0] != "-" {
		firstPath = r.Paths[0]
	}
	root, err := config.FindRoot(firstPath)
	return root.IncludeProject(isProject).Dir, err
}

// prepareCheck returns the policies of the request's workspace, and the request with that workspace as its Root.
func (e *Engine) prepareCheck(request CheckRequest) (_ check.Policies, _ CheckRequest, err error) {
	if request.Root, err = request.findRoot(discover.MatchAnyProject(e.policies.Catalog)); err != nil {
		return check.Policies{}, request, err
	}
	local, err := e.In(request.Root)
	if err != nil {
		return check.Policies{}, request, err
	}
	return local.policies, request, nil
}

// prepareCommand returns a request's command, and the directory that it runs in.
// The policies are those of the workspace that contains this directory.
func (e *Engine) prepareCommand(verb pack.Verb, request Request) (*command.Command, string, error) {
	root, err := config.FindRoot(cmp.Or(request.Root, request.WorkingDir, "."))
	if err != nil {
		return nil, "", err
	}
	local, err := e.In(root.Dir)
	if err != nil {
		return nil, "", err
	}
	requested, err := command.Find(local.policies.Catalog, verb, request.Name)
	if err != nil {
		return nil, "", err
	}
	requested.Conftest = local.policies.Conftest
	if request.Root != "" {
		return requested, request.Root, nil
	}
	requested.RootIsDefault = true
	if requested.Subjects {
		return requested, root.ScopeDir(discover.MatchAnyProject(local.policies.Catalog)), nil
	}
	packName, _, _ := strings.Cut(request.Name, ".")
	commandPack, err := local.policies.Catalog.Pack(packName)
	if err != nil {
		return nil, "", err
	}
	return requested, findPackDir(root, commandPack), nil
}

// findPackDir returns the directory that a pack's commands run in by default.
func findPackDir(root config.Root, commandPack *pack.Pack) string {
	isProject := discover.MatchProject(commandPack)
	projectDir, exists := root.FindProject(isProject)
	if exists {
		return projectDir
	}
	if commandPack.State != "" && discover.HasDirectoryMarker(commandPack.Base()) { // an action can start a project here
		return root.StartDir
	}
	return root.ScopeDir(isProject)
}

// FindServerRoot returns the directory in which a server that is started in dir offers a pack's commands, or with
// a packName of "" those of every pack. It is the nearest project, or directory that a host is set up in; else the root.
func (e *Engine) FindServerRoot(dir, packName string) (string, error) {
	root, err := config.FindRoot(dir)
	if err != nil {
		return "", err
	}
	isProject := discover.MatchAnyProject(e.policies.Catalog)
	if packName != "" {
		commandPack, err := e.policies.Catalog.Pack(packName)
		if err != nil {
			return "", err
		}
		if commandPack.State != "" {
			return findPackDir(root, commandPack), nil
		}
	}
	serverDir, exists := root.FindProject(func(dir string) bool {
		return isProject(dir) || slices.ContainsFunc(host.ListServerFiles(dir), pathExists)
	})
	if exists {
		return serverDir, nil
	}
	return root.ScopeDir(isProject), nil
}
