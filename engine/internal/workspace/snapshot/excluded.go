package snapshot

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// virtualEnvDirs are the directories that Python and its installers fill in a virtual environment.
var virtualEnvDirs = []string{"bin", "etc", "include", "lib", "lib64", "man", "share", "Include", "Lib", "Scripts"}

// virtualEnvHome matches the key that PEP 405 requires in pyvenv.cfg.
var virtualEnvHome = regexp.MustCompile(`(?mi)^\s*home\s*=[ \t]*\S`)

// IsExcluded reports whether a walk from the root would skip a clean path, or a directory that contains it.
func (s *Snapshot) IsExcluded(name string) bool {
	return slices.ContainsFunc(paths.SelfAndAncestors(name), func(prefix string) bool {
		return prefix != "." && s.isExcluded(s.Resolve(prefix))
	})
}

// isExcluded reports whether [Snapshot.Walk] skips an entry.
func (s *Snapshot) isExcluded(entry Entry) bool {
	if slices.ContainsFunc(s.Ignore, func(glob string) bool { return doublestar.MatchUnvalidated(glob, entry.Path) }) {
		return true
	}
	if entry.Kind != Directory && entry.Kind != Outside {
		return false
	}
	name := path.Base(entry.Path)
	switch {
	case name == ".git" || name == "node_modules" || name == "__pycache__":
		return true
	case slices.Contains(virtualEnvDirs, name) && s.isVirtualEnv(path.Dir(entry.Path)):
		return true
	default:
		return entry.Kind == Directory && s.findChild(entry.Real, ".git", false).kind == File &&
			s.isExcludedWorktree(entry.Real)
	}
}

// isVirtualEnv reports whether a directory below the root is a Python virtual environment.
func (s *Snapshot) isVirtualEnv(dir string) bool {
	if dir == "." {
		return false
	}
	config, err := s.ReadHead(s.Resolve(path.Join(dir, "pyvenv.cfg")), document.PlainText)
	return err == nil && virtualEnvHome.MatchString(config.Content)
}

// IsWorktree reports whether a directory is a linked git worktree. A submodule has a .git file too, and is not one.
func IsWorktree(osDir string) bool { return findWorktreeGitDir(osDir) != "" }

// isExcludedWorktree reports whether dir is a worktree that a walk skips. A .git file whose target is missing, as after
// the repository was moved, counts only in a directory that git ignores, so that such a file alone hides nothing.
func (s *Snapshot) isExcludedWorktree(dir string) bool {
	gitDir := findWorktreeGitDir(s.AbsolutePath(dir))
	return gitDir != "" && (paths.Exists(gitDir) || s.isGitIgnored(path.Join(dir, ".git")))
}

// findWorktreeGitDir returns the target of the .git file in osDir, or "" if osDir is not a linked worktree.
func findWorktreeGitDir(osDir string) string {
	gitFile := filepath.Join(osDir, ".git")
	info, err := os.Stat(gitFile)
	const maxGitFileBytes = 1 << 16
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxGitFileBytes {
		return ""
	}
	content, _ := os.ReadFile(gitFile) //nolint:gosec // the name is fixed, and an unreadable file has no gitdir
	gitDir, hasGitDir := strings.CutPrefix(strings.TrimSpace(string(content)), "gitdir: ")
	if !hasGitDir || filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return ""
	}
	gitDir = paths.JoinUnlessAbsolute(osDir, gitDir)
	// A submodule at the path worktrees/NAME has an object store of its own.
	if paths.Exists(filepath.Join(gitDir, "objects")) {
		return ""
	}
	return gitDir
}
