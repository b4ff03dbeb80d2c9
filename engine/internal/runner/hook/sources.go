package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// policySource is a file or a directory of policies or data that is in use.
type policySource struct {
	protectedFile
	isBroken bool
	// dirs lists the directories that files are loaded from.
	dirs []string
	// isLoadable reports whether a file with this name in one of dirs would be loaded.
	isLoadable func(name string) bool
	// listFiles returns the resolved paths of the files that are loaded now.
	listFiles func() []string
}

func (w *workspace) listSources(declared config.DeclaredPaths, rootDir string) (sources []*policySource) {
	for _, path := range declared.Policies {
		sources = append(sources, newPolicySource(path, rootDir))
	}
	for _, path := range declared.Data {
		listFiles := conftest.Sources{Data: []string{path}}.Files
		sources = append(sources, newSource(kindData, path, rootDir, conftest.IsData, listFiles))
	}
	for _, source := range sources {
		source.isBroken = slices.ContainsFunc(w.BrokenPaths, func(path string) bool {
			return resolvePath(path) == source.resolvedPath
		})
	}
	return sources
}

func newPolicySource(path, rootDir string) *policySource {
	packRoot, _ := pack.OpenRoot(path) // the load reports an error
	if packRoot == nil {
		// A manifest would turn the directory into a policy root, whose plain Rego does not run.
		isLoadable := func(name string) bool {
			return (filepath.Ext(name) == ".rego" && !rego.IsTestFile(name)) || filepath.Base(name) == pack.ManifestName
		}
		return newSource(kindPolicy, path, rootDir, isLoadable, conftest.Sources{Policies: []string{path}}.Files)
	}
	isLoadable := func(name string) bool { return !rego.IsTestFile(name) && filepath.Ext(name) != ".txtar" }
	source := newSource(kindPolicy, path, rootDir, isLoadable, packRoot.Files)
	source.dirs = nil
	for _, dir := range packRoot.Dirs() {
		source.dirs = append(source.dirs, resolvePath(dir))
	}
	return source
}

func newSource(
	kind fileKind, path, rootDir string, isLoadable func(string) bool, listFiles func() []string,
) *policySource {
	absolutePath, _ := filepath.Abs(path) // a relative path was loaded from the current directory
	source := &policySource{protectedFile: newProtectedFile(kind, absolutePath, rootDir), isLoadable: isLoadable}
	source.dirs = []string{source.resolvedPath}
	source.listFiles = sync.OnceValue(func() (files []string) {
		for _, name := range listFiles() {
			location := filepath.Join(resolvePath(filepath.Dir(name)), filepath.Base(name))
			if isLoadable(name) && source.containsPath(location) {
				files = append(files, resolvePath(name))
			}
		}
		return files
	})
	return source
}

// isChangedBy reports whether a write changes, adds or removes a file that the source loads.
func (s *policySource) isChangedBy(write host.Write) bool {
	target := write.Path
	isPartlyKnown := write.Op == shell.MaybeWrite && strings.Contains(target, "*")
	if isPartlyKnown {
		knownPrefix, _, _ := strings.Cut(target, "*")
		target = filepath.Dir(knownPrefix)
	}
	if write.Intent == shell.Mkdir || paths.IsWithin(s.rootDir, target) {
		return false
	}
	isInside := s.containsPath(target) || s.containsPath(write.UnresolvedPath)
	containsLoadedFile := slices.ContainsFunc(s.listFiles(), func(file string) bool {
		return paths.IsWithin(file, target)
	})
	switch {
	case isPartlyKnown:
		return isInside && containsLoadedFile
	case containsLoadedFile || s.protectedFile.isChangedBy(write):
		return true
	case write.Intent == shell.Remove:
		return isInside && isSymlink(write.UnresolvedPath)
	default:
		return isInside && (s.isLoadable(write.UnresolvedPath) || s.mayAddDirectory(write))
	}
}

// containsPath ignores letter case, as some file systems do.
func (s *policySource) containsPath(path string) bool {
	return slices.ContainsFunc(s.dirs, func(dir string) bool {
		return paths.IsWithin(strings.ToLower(path), strings.ToLower(dir))
	})
}

// mayAddDirectory reports whether a write may be a directory that is copied or moved into a dedicated source directory.
func (s *policySource) mayAddDirectory(write host.Write) bool {
	isDedicatedDir := s.resolvedPath != s.rootDir
	return write.Op == shell.Write && isDedicatedDir && filepath.Ext(write.Path) == "" && !paths.Exists(write.Path)
}

func isSymlink(osPath string) bool {
	info, err := os.Lstat(osPath)
	return err == nil && info.Mode()&os.ModeSymlink != 0
}
