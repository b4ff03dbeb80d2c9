package engine

import (
	"os"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// policySources contains the policies that options and their workspace name, without duplicates and grouped by kind.
type policySources struct {
	roots     []*pack.Root
	rootPaths []string
	conftest  conftest.Sources
	// callerPacks names the packs that come from Options.Policies.
	callerPacks []string
}

func resolvePolicySources(options Options) (sources policySources, err error) {
	declared, err := readWorkspaceSources(options.Workspace)
	if err != nil {
		return sources, err
	}
	callerPaths := removeDuplicateFiles(options.Policies)
	for i, path := range removeDuplicateFiles(slices.Concat(callerPaths, declared.Policies)) {
		root, err := pack.OpenRoot(path)
		names := []string{conftest.PackName}
		switch {
		case err != nil:
			return sources, err
		case root != nil:
			sources.roots = append(sources.roots, root)
			sources.rootPaths = append(sources.rootPaths, path)
			names = root.PackNames()
		default:
			sources.conftest.Policies = append(sources.conftest.Policies, path)
		}
		if i < len(callerPaths) {
			sources.callerPacks = append(sources.callerPacks, names...)
		}
	}
	sources.conftest.Data = removeDuplicateFiles(slices.Concat(options.Data, declared.Data))
	sources.conftest.Namespaces = options.Namespaces
	if len(options.Namespaces) == 0 {
		sources.conftest.Namespaces = declared.Namespaces
		isFromCaller := func(path string) bool { return !containsSameFile(declared.Policies, path) }
		if len(declared.Namespaces) > 0 && slices.ContainsFunc(sources.conftest.Policies, isFromCaller) {
			// Otherwise the workspace's namespaces would disable the caller's policy.
			sources.conftest.Namespaces = append(sources.conftest.Namespaces, conftest.DefaultNamespace)
		}
	}
	return sources, nil
}

func readWorkspaceSources(root string) (config.Sources, error) {
	if root == "" {
		return config.Sources{}, nil
	}
	return config.ReadSources(root, pack.CoreSchemas())
}

func removeDuplicateFiles(paths []string) (distinct []string) {
	for _, path := range paths {
		if !containsSameFile(distinct, path) {
			distinct = append(distinct, path)
		}
	}
	return distinct
}

func pathExists(osPath string) bool {
	_, err := os.Stat(osPath)
	return err == nil
}

func containsSameFile(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool {
		first, firstErr := os.Stat(other)
		second, secondErr := os.Stat(path)
		return firstErr == nil && secondErr == nil && os.SameFile(first, second)
	})
}
