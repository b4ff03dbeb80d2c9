package mcp

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/git"
)

// locator determines the directory that a call works in.
type locator struct {
	engine  *engine.Engine
	options Options
	// serverDir is the real path of the current directory.
	serverDir string
}

// location is the directory of one call, and what is known about the agent's directory.
type location struct {
	*locator
	// workingDir is absolute. The call's relative paths are relative to it.
	workingDir string
	// worktrees contains the working trees of the server's repository, if it has several.
	worktrees []string
	// unrelatedRoot is the host's root, if that is outside the server's directory and repository.
	unrelatedRoot string
}

// locate returns the location for the directories that the host reports as its roots.
func (l *locator) locate(ctx context.Context, hostRoots []string) (location, error) {
	loc := location{locator: l, workingDir: l.serverDir}
	loc.worktrees, _ = git.ListWorktrees(ctx, l.serverDir) // without a working git, the agent cannot add a worktree
	if len(hostRoots) == 0 || slices.ContainsFunc(hostRoots, loc.containsServerDir) {
		return loc, nil
	}
	index := slices.IndexFunc(hostRoots, loc.isAllowed)
	if index < 0 {
		loc.unrelatedRoot = hostRoots[0]
		return loc, nil
	}
	startDir := hostRoots[index]
	if slices.Contains(loc.worktrees, startDir) {
		startDir = loc.mapToWorktree(startDir)
	}
	var err error
	loc.workingDir, err = l.engine.FindServerRoot(startDir, l.options.Pack)
	return loc, err
}

// containsServerDir reports whether dir contains the server's directory, and is not in a different worktree.
func (l location) containsServerDir(dir string) bool {
	worktree := l.findWorktree(dir)
	return paths.IsWithin(l.serverDir, dir) && (worktree == "" || worktree == l.findWorktree(l.serverDir))
}

// findWorktree returns the innermost worktree that contains dir, or "".
func (l location) findWorktree(dir string) (innermost string) {
	for _, worktree := range l.worktrees {
		if paths.IsWithin(dir, worktree) && len(worktree) > len(innermost) {
			innermost = worktree
		}
	}
	return innermost
}

// mapToWorktree returns the directory of worktree that corresponds to the server's, or worktree if it has none.
func (l location) mapToWorktree(worktree string) string {
	relativePath, isInside := paths.Relative(l.findWorktree(l.serverDir), l.serverDir)
	mapped := filepath.Join(worktree, relativePath)
	if isInside && paths.Exists(mapped) {
		return mapped
	}
	return worktree
}

func (l location) isAllowed(realPath string) bool {
	return paths.IsWithin(realPath, l.serverDir) || l.findWorktree(realPath) != ""
}

func (l location) hasMoved() bool { return l.workingDir != l.serverDir }

// resolvePath returns the path to pass to the engine. It rejects one outside the server's directory and worktrees.
func (l location) resolvePath(name string) (string, error) {
	if l.hasMoved() {
		name = paths.JoinUnlessAbsolute(l.workingDir, name)
	}
	realPath, err := paths.RealPath(name)
	if err == nil && !l.isAllowed(realPath) {
		return "", fmt.Errorf("%s is outside the server's directory, %s, and its repository's worktrees",
			message.Quote(name), l.serverDir)
	}
	return name, err
}

// applyRoot sets the directories of request, and returns the location that its paths are relative to.
func (l location) applyRoot(request *engine.Request) (_ location, err error) {
	if request.Root != "" {
		if request.Root, err = l.resolvePath(request.Root); err != nil {
			return l, err
		}
		rootDir, err := paths.RealPath(request.Root)
		if err != nil {
			return l, err
		}
		if l.findWorktree(rootDir) != l.findWorktree(l.workingDir) {
			l.workingDir = rootDir
		}
	}
	if l.hasMoved() {
		request.WorkingDir = l.workingDir
	}
	return l, nil
}

// requireSingleProject returns an error if the agent could be working in another project than the one that
// an action of packName would change. No host reports the directory of the agent's shell.
func (l location) requireSingleProject(packName string) error {
	if l.unrelatedRoot != "" {
		return fmt.Errorf("nothing was changed: the host works in %s, but this server in %s; "+
			"pass root to change the server's project, or use the command line", l.unrelatedRoot, l.serverDir)
	}
	candidates, err := l.engine.FindNestedProjects(l.workingDir, packName)
	if err != nil {
		return err
	}
	ownWorktree := l.findWorktree(l.serverDir)
	for _, worktree := range l.worktrees {
		if worktree != ownWorktree && l.findWorktree(l.workingDir) == ownWorktree {
			candidates = append(candidates, l.mapToWorktree(worktree))
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	const maxListed = 10
	return fmt.Errorf("nothing was changed: the server cannot tell which project you work in; "+
		"pass its directory as root in each call, such as one of %s, %s",
		l.workingDir, strings.Join(candidates[:min(len(candidates), maxListed)], ", "))
}

// loadEngine returns the engine with the current policies of the workspace that contains rootDir, or else workingDir.
func (l location) loadEngine(rootDir string) (*engine.Engine, error) {
	workspaceDir, err := config.Find(cmp.Or(rootDir, l.workingDir))
	if err != nil {
		return nil, err
	}
	return l.engine.In(workspaceDir)
}

// rebasePath converts a path that is relative to the server's directory to one relative to workingDir.
func (l location) rebasePath(name string) string {
	absolutePath := filepath.Clean(paths.JoinUnlessAbsolute(l.serverDir, name))
	relativePath, isInside := paths.Relative(l.workingDir, absolutePath)
	if isInside {
		return relativePath
	}
	return absolutePath
}
