package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Root is the result of the upward search from a path. Its paths are absolute, with symbolic links resolved.
type Root struct {
	// Dir is the workspace directory.
	Dir string
	// StartDir is the directory at which the search started.
	StartDir string
	// HasSettings and IsRepository report what makes Dir a root. If both are false, Dir is a default.
	HasSettings, IsRepository bool

	// searchDirs lists StartDir and the ancestors that the search reached, the nearest first.
	searchDirs []string
}

// FindRoot returns the root for a path: the nearest directory at or above it that has settings; else the nearest
// git repository; else the current directory, if it contains the path; else the path's own directory.
// The search continues above a submodule, and ends at any other repository or worktree.
func FindRoot(osPath string) (Root, error) {
	startDir, err := paths.RealPath(osPath)
	if err != nil {
		return Root{}, err
	}
	if info, err := os.Stat(startDir); err == nil && !info.IsDir() {
		startDir = filepath.Dir(startDir)
	}
	root := Root{Dir: startDir, StartDir: startDir}
	for _, dir := range paths.SelfAndAncestors(startDir) {
		root.searchDirs = append(root.searchDirs, dir)
		if paths.Exists(filepath.Join(dir, FileName)) {
			root.Dir, root.HasSettings = dir, true
			return root, nil
		}
		if !paths.Exists(filepath.Join(dir, ".git")) {
			continue
		}
		if !root.IsRepository {
			root.Dir, root.IsRepository = dir, true
		}
		if !isSubmodule(dir) {
			break
		}
	}
	currentDir, err := paths.RealPath(".")
	if err == nil && !root.IsRepository && paths.IsWithin(startDir, currentDir) {
		root.Dir = currentDir
	}
	return root, nil
}

// Find returns the directory of [FindRoot].
func Find(osPath string) (string, error) {
	root, err := FindRoot(osPath)
	return root.Dir, err
}

// FindProject returns the nearest directory from StartDir upwards for which isProject is true.
// It never ascends into the home directory or a shared one such as /tmp, unless that has settings.
func (r Root) FindProject(isProject func(dir string) bool) (projectDir string, exists bool) {
	for i, dir := range r.searchDirs {
		if i > 0 && r.isBoundary(dir) {
			break
		}
		if isProject(dir) {
			return dir, true
		}
	}
	return "", false
}

// IncludeProject moves a Dir that is only a default up to the project that contains it.
func (r Root) IncludeProject(isProject func(dir string) bool) Root {
	if r.HasSettings || r.IsRepository {
		return r
	}
	// isProject may list a directory, so Dir and its subdirectories, which can be large, are tested only if that matters.
	_, hasOuterProject := r.FindProject(func(dir string) bool { return !paths.IsWithin(dir, r.Dir) && isProject(dir) })
	if !hasOuterProject {
		return r
	}
	projectDir, exists := r.FindProject(isProject)
	if exists && paths.IsWithin(r.Dir, projectDir) {
		r.Dir = projectDir
	}
	return r
}

// ScopeDir returns the directory that a command covers when it is given no path and is about the whole project.
// That is Dir, unless Dir is a home directory under version control: then it is the nearest project, or StartDir.
func (r Root) ScopeDir(isProject func(dir string) bool) string {
	if !r.isBoundary(r.Dir) {
		return r.IncludeProject(isProject).Dir
	}
	projectDir, exists := r.FindProject(isProject)
	if exists {
		return projectDir
	}
	return r.StartDir
}

// isBoundary reports whether dir contains unrelated projects, as the home directory and /tmp do.
func (r Root) isBoundary(dir string) bool {
	if r.HasSettings && dir == r.Dir {
		return false
	}
	info, err := os.Stat(dir)
	if err != nil || info.Mode()&fs.ModeSticky != 0 || dir == "/" {
		return true
	}
	homeInfo, err := os.Stat(os.Getenv("HOME"))
	return err == nil && os.SameFile(info, homeInfo)
}

// submoduleGitDir matches the .git file of a submodule, whose repository is stored in the superproject's.
var submoduleGitDir = regexp.MustCompile(`^gitdir: .*/modules/`)

// isSubmodule reports whether dir, which has .git, is a submodule of a repository above it.
func isSubmodule(dir string) bool {
	if submoduleGitDir.Match(readSmallFile(filepath.Join(dir, ".git"))) {
		return !snapshot.IsWorktree(dir)
	}
	// "git submodule add" leaves the .git directory of an existing clone in place.
	for _, parentDir := range paths.Ancestors(dir) {
		modules := readSmallFile(filepath.Join(parentDir, ".gitmodules"))
		if modules != nil {
			relative, _ := paths.Relative(parentDir, dir)
			isListed, _ := regexp.Match(`(?m)^\s*path\s*=\s*"?`+regexp.QuoteMeta(relative)+`/?"?\s*$`, modules)
			return isListed
		}
	}
	return false
}
