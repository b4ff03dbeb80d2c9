package hook

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// PolicySet is the result of loading the policies of a workspace.
type PolicySet struct {
	// Policies has only the packs that load, if LoadErr is set.
	check.Policies
	LoadErr error
	// CallerSources lists the policies and data that the caller added.
	CallerSources config.DeclaredPaths
	// BrokenPaths lists the policies and data, of any origin, that do not load.
	BrokenPaths []string
}

// Loader returns the policies of the workspace at rootDir. hostDir is the host's project directory, or "".
type Loader func(rootDir, hostDir string) (PolicySet, error)

// workspace is the state of answering one event with the policies of one root.
type workspace struct {
	PolicySet
	request Request
	event   host.Event
	root    config.Root
	// hostDir is the host's project directory, or "" if the host provides none.
	hostDir string
	// guardedPacks lists the selected packs that have a guard.
	guardedPacks []*pack.Pack
	// markedPacks caches, for each directory, those of guardedPacks whose marker it contains.
	markedPacks map[string][]*pack.Pack
}

// loadWorkspaces returns a workspace for each root that the event concerns. There is at least one.
func loadWorkspaces(request Request, event host.Event, load Loader) (workspaces []*workspace, err error) {
	roots, hostDir := findRoots(event)
	for i, root := range roots {
		w := &workspace{request: request, event: event, root: root, hostDir: hostDir, markedPacks: map[string][]*pack.Pack{}}
		if w.PolicySet, err = load(root.Dir, hostDir); err != nil {
			return nil, err
		}
		w.MaxLockSeconds = maxLockSeconds
		unknownPackErr := w.selectGuardedPacks()
		switch {
		case unknownPackErr == nil || w.LoadErr != nil: // the pack may be one that does not load
			workspaces = append(workspaces, w)
		case i == 0:
			return nil, unknownPackErr
		}
	}
	return workspaces, nil
}

// findRoots returns the root of the host's project directory, or else that of the event's working directory.
// A second root is a workspace with its own settings that the agent has entered below hostDir.
func findRoots(event host.Event) (roots []config.Root, hostDir string) {
	eventRoot := findExistingRoot(event.WorkingDir)
	projectDir := cmp.Or(event.SessionRoot, host.ProjectDirFromEnvironment())
	if !filepath.IsAbs(projectDir) {
		return []config.Root{eventRoot}, ""
	}
	hostRoot, err := config.FindRoot(projectDir)
	if err != nil {
		return []config.Root{eventRoot}, ""
	}
	hostDir = hostRoot.StartDir
	// The environment variable keeps its value when the session moves into a worktree.
	if event.SessionRoot == "" && !paths.IsWithin(hostDir, eventRoot.Dir) && snapshot.IsWorktree(eventRoot.Dir) {
		return []config.Root{eventRoot}, ""
	}
	if eventRoot.HasSettings && eventRoot.Dir != hostRoot.Dir && paths.IsWithin(eventRoot.Dir, hostDir) {
		return []config.Root{hostRoot, eventRoot}, hostDir
	}
	return []config.Root{hostRoot}, hostDir
}

// findExistingRoot returns the root of an absolute path or, if that was removed, of its nearest existing ancestor.
func findExistingRoot(dir string) config.Root {
	for _, startDir := range paths.SelfAndAncestors(dir) {
		if root, err := config.FindRoot(startDir); err == nil {
			return root
		}
	}
	return config.Root{Dir: dir, StartDir: dir}
}

// selectGuardedPacks sets w.guardedPacks. It returns an error if the request names an unknown pack.
func (w *workspace) selectGuardedPacks() error {
	for _, p := range w.Catalog.Packs() {
		isSelected := len(w.request.Packs) == 0 || slices.Contains(w.request.Packs, p.Name)
		if isSelected && w.Catalog.DefinesRule(p, pack.GuardRule) {
			w.guardedPacks = append(w.guardedPacks, p)
		}
	}
	for _, name := range w.request.Packs {
		if _, err := w.Catalog.Pack(name); err != nil && (w.Conftest == nil || name != "policy") {
			return err
		}
	}
	return nil
}

// resolvePath returns the absolute form of a path, with symbolic links resolved.
func resolvePath(osPath string) string {
	absolutePath, _ := filepath.Abs(osPath) // without a current directory, callers have only absolute paths
	return paths.ResolveSymlinks(absolutePath)
}
