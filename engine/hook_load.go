package engine

import (
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/hook"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// loadForHook calls load for the workspace at rootDir. If that fails, the result has the packs that do load.
func loadForHook(options Options, rootDir string, load func() (*Engine, error)) (hook.PolicySet, error) {
	set := hook.PolicySet{CallerSources: config.DeclaredPaths{Policies: options.Policies, Data: options.Data}}
	loaded, err := load()
	if err == nil {
		set.Policies = loaded.policies
		return set, nil
	}
	set.LoadErr = err
	declared := config.ReadDeclaredPaths(rootDir)
	sources := conftest.Sources{Namespaces: options.Namespaces}
	sources.Data = removeDuplicateFiles(slices.Concat(options.Data, declared.Data))
	if len(sources.Namespaces) == 0 {
		sources.Namespaces = declared.Namespaces
	}
	var packPaths []string
	for _, path := range removeDuplicateFiles(slices.Concat(options.Policies, declared.Policies)) {
		root, err := pack.OpenRoot(path)
		if root != nil || err != nil {
			packPaths = append(packPaths, path)
		} else {
			sources.Policies = append(sources.Policies, path)
		}
	}
	if loaded, set.BrokenPaths, err = loadValidPacks(packPaths); err != nil {
		return set, err
	}
	set.Policies = loaded.policies
	set.BrokenPaths = append(set.BrokenPaths, findBrokenSources(set.Catalog, sources)...)
	return set, nil
}

// loadValidPacks returns an engine with as many of the policy roots as load together, and the paths of the others.
func loadValidPacks(paths []string) (loaded *Engine, brokenPaths []string, err error) {
	if loaded, err = loadBuiltInEngine(); err != nil {
		return nil, nil, err
	}
	// A root may depend on a later one, so each pass retries the failures of the previous pass.
	for brokenPaths = paths; ; {
		previousCount := len(brokenPaths)
		brokenPaths = slices.DeleteFunc(brokenPaths, func(path string) bool {
			extended, err := New(Options{Policies: append(slices.Clone(loaded.options.Policies), path)})
			if err == nil {
				loaded = extended
			}
			return err == nil
		})
		if len(brokenPaths) == previousCount {
			return loaded, brokenPaths, nil
		}
	}
}

// findBrokenSources returns the paths of the plain Rego and data that keep sources from loading.
func findBrokenSources(catalog *pack.Catalog, sources conftest.Sources) []string {
	isPolicyFile := func(name string) bool { return !rego.IsTestFile(name) }
	brokenPolicies := slices.DeleteFunc(slices.Clone(sources.Policies), func(path string) bool {
		_, err := conftest.ParseModules(catalog.Language, []string{path}, isPolicyFile)
		return err == nil
	})
	if _, err := conftest.LoadData(sources.Data); err != nil {
		return slices.Concat(brokenPolicies, sources.Data)
	}
	if len(brokenPolicies) > 0 || len(sources.Policies) == 0 {
		return brokenPolicies
	}
	if _, err := conftest.Load(catalog, sources); err != nil { // the policies are compiled together
		return sources.Policies
	}
	return nil
}

// anchorPaths resolves each relative path against the first of baseDirs in which it exists.
func anchorPaths(paths []string, baseDirs ...string) []string {
	anchored := slices.Clone(paths)
	for i, path := range paths {
		index := slices.IndexFunc(baseDirs, func(dir string) bool { return pathExists(filepath.Join(dir, path)) })
		if index >= 0 && !filepath.IsAbs(path) {
			anchored[i] = filepath.Join(baseDirs[index], path)
		}
	}
	return anchored
}
