package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// fileKind says how a file affects the verdict.
type fileKind string

const (
	kindSettings     fileKind = "settings"
	kindBaseline     fileKind = "baseline"
	kindPolicy       fileKind = "policy"
	kindData         fileKind = "data"
	kindHostSettings fileKind = "host-settings"
	// kindBoundary is a file that excludes its directory from a check.
	kindBoundary fileKind = "boundary"
)

// writeFact is a write to a path that affects the verdict.
type writeFact struct {
	Path string   `json:"path"`
	Kind fileKind `json:"kind"`
	// Op is the operation that the program is known to apply, or else [shell.MaybeWrite].
	Op shell.Op `json:"op"`
	// IsBroken is set for a policy or data that does not load.
	IsBroken bool `json:"is_broken"`
}

// protectedFile is a file that affects the verdict. It need not exist.
type protectedFile struct {
	kind               fileKind
	path, resolvedPath string
	// rootDir is the directory of the project that uses the file.
	rootDir string
}

func newProtectedFile(kind fileKind, path, rootDir string) protectedFile {
	return protectedFile{
		kind: kind, path: path,
		resolvedPath: paths.ResolveSymlinks(path), rootDir: paths.ResolveSymlinks(rootDir),
	}
}

// isChangedBy reports whether a write changes the file, or removes a directory within its project that contains it.
func (f *protectedFile) isChangedBy(write host.Write) bool {
	if write.Op == shell.Remove && paths.IsWithin(f.resolvedPath, write.Path) {
		return !paths.IsWithin(f.rootDir, write.Path)
	}
	return strings.EqualFold(write.Path, f.resolvedPath) || strings.EqualFold(write.UnresolvedPath, f.path)
}

// findWriteFacts returns the writes that affect the verdict.
func (w *workspace) findWriteFacts(writes []host.Write) (facts []writeFact) {
	if len(writes) == 0 {
		return nil
	}
	files, sources := w.listProtectedPaths(writes)
	hostFiles := w.listHostFiles()
	for _, write := range writes {
		addFact := func(kind fileKind, isBroken bool) {
			facts = append(facts, writeFact{Path: write.UnresolvedPath, Kind: kind, Op: write.Intent, IsBroken: isBroken})
		}
		if strings.EqualFold(filepath.Base(write.UnresolvedPath), config.FileName) {
			addFact(kindSettings, false)
		}
		for i := range files {
			if files[i].isChangedBy(write) {
				addFact(files[i].kind, false)
			}
		}
		if write.Intent == shell.MaybeWrite { // such as "opa test policy": a program that is not known to write
			continue
		}
		for _, source := range sources {
			if source.isChangedBy(write) {
				addFact(source.kind, source.isBroken)
			}
		}
		if slices.ContainsFunc(hostFiles, func(file protectedFile) bool { return changesHostFile(write, &file) }) {
			addFact(kindHostSettings, false)
		}
		if w.createsBoundary(write) {
			addFact(kindBoundary, false)
		}
	}
	return facts
}

// listProtectedPaths returns the caller's sources, and the paths that are declared in any settings file
// at or above the working directory, the root or one of writes.
func (w *workspace) listProtectedPaths(writes []host.Write) (files []protectedFile, sources []*policySource) {
	dirs := append(paths.SelfAndAncestors(w.event.WorkingDir), w.root.Dir)
	for _, write := range writes {
		dirs = append(dirs, paths.Ancestors(write.UnresolvedPath)...)
	}
	slices.Sort(dirs)
	sources = w.listSources(w.CallerSources, w.root.Dir)
	for _, dir := range slices.Compact(dirs) {
		settingsPath := filepath.Join(dir, config.FileName)
		if !paths.Exists(settingsPath) {
			continue
		}
		declared := config.ReadDeclaredPaths(dir)
		files = append(files, newProtectedFile(kindSettings, settingsPath, dir))
		for _, baseline := range declared.Baselines {
			files = append(files, newProtectedFile(kindBaseline, baseline, dir))
		}
		sources = append(sources, w.listSources(declared, dir)...)
	}
	return files, sources
}

// listHostFiles returns the settings files that the host may read its hooks from.
func (w *workspace) listHostFiles() (files []protectedFile) {
	projectDirs := []string{w.root.Dir, w.root.StartDir, host.ProjectDirFromEnvironment()}
	ancestorDirs := paths.Ancestors(w.root.StartDir)
	for _, dir := range ancestorDirs {
		if paths.IsWithin(dir, w.root.Dir) {
			projectDirs = append(projectDirs, dir)
		}
	}
	for _, file := range host.ListHookFiles(projectDirs, ancestorDirs) {
		files = append(files, protectedFile{path: file.Path, rootDir: file.BaseDir})
	}
	return files
}

// changesHostFile is [protectedFile.isChangedBy] for a host's settings file. It includes a write to the file's
// directory, as by "cp -r", and excludes the removal of a file that does not exist.
func changesHostFile(write host.Write, file *protectedFile) bool {
	mayCreateFile := write.Intent != shell.Remove &&
		strings.EqualFold(filepath.Base(write.UnresolvedPath), filepath.Base(file.path))
	if !mayCreateFile && !paths.Exists(file.path) {
		return false
	}
	resolved := newProtectedFile(kindHostSettings, file.path, file.rootDir)
	writesDirectory := write.Intent == shell.Write && write.Path == filepath.Dir(resolved.resolvedPath)
	return writesDirectory || resolved.isChangedBy(write)
}

// createsBoundary reports whether a write adds .git or pyvenv.cfg to a directory of the project that has content.
// Either can exclude that content from a check.
func (w *workspace) createsBoundary(write host.Write) bool {
	dir, name := filepath.Dir(write.UnresolvedPath), filepath.Base(write.UnresolvedPath)
	isBoundaryName := name == "pyvenv.cfg" || (name == ".git" && (w.root.HasSettings || write.Intent == shell.Write))
	if !isBoundaryName || write.Intent == shell.Remove || paths.Exists(write.UnresolvedPath) {
		return false
	}
	scopeDir := w.root.ScopeDir(discover.MatchAnyProject(w.Catalog))
	entries, _ := os.ReadDir(dir) // a directory that does not exist has no content
	return dir != scopeDir && paths.IsWithin(dir, scopeDir) && len(entries) > 0
}
