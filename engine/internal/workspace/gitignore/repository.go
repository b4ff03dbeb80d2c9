package gitignore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxFileBytes is git's own limit for a pattern file.
const maxFileBytes = 100 << 20

// HasIndex reports whether workspaceDir is in a repository that has an index, and so may have tracked files.
func HasIndex(workspaceDir string) bool {
	gitDir := findGitDir(findRepositoryRoot(workspaceDir))
	_, err := os.Stat(filepath.Join(gitDir, "index"))
	return gitDir != "" && err == nil
}

// findRepositoryRoot returns the nearest directory at or above workspaceDir that contains .git, or else workspaceDir.
func findRepositoryRoot(workspaceDir string) string {
	for dir := workspaceDir; ; dir = filepath.Dir(dir) {
		if findGitDir(dir) != "" {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return workspaceDir
		}
	}
}

// findGitDir returns the git directory of the working tree whose root is dir, or "" if dir is not such a root.
func findGitDir(dir string) string {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	if err != nil {
		return ""
	}
	if info.IsDir() {
		return dotGit
	}
	target, isGitFile := strings.CutPrefix(readText(dotGit), "gitdir:")
	if !isGitFile {
		return ""
	}
	return resolvePath(dir, strings.TrimSpace(target))
}

func readDirectoryRules(dir string) DirectoryRules {
	var rules DirectoryRules
	gitDir := findGitDir(dir)
	if gitDir != "" {
		// A linked worktree shares config and info/exclude with the main one.
		commonDir := resolvePath(gitDir, strings.TrimSpace(readText(filepath.Join(gitDir, "commondir"))))
		settings := readConfig(gitDir, commonDir)
		rules = DirectoryRules{IsRepository: true, IgnoreCase: settings.ignoreCase, Patterns: slices.Concat(
			readPatterns(resolvePath(dir, settings.excludesFile)),
			readPatterns(filepath.Join(commonDir, "info", "exclude")),
		)}
	}
	ignoreFile := filepath.Join(dir, ".gitignore")
	if info, err := os.Lstat(ignoreFile); err == nil && info.Mode().IsRegular() { // git follows no symbolic link here
		rules.Patterns = append(rules.Patterns, readPatterns(ignoreFile)...)
	}
	return rules
}

// readPatterns returns the lines of a pattern file, without blank lines and comments.
func readPatterns(file string) []string {
	var lines []string
	for line := range strings.Lines(readText(file)) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// readText returns a regular file's content without a byte order mark. Like git, it treats an unreadable file as empty.
func readText(file string) string {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return ""
	}
	content, _ := os.ReadFile(filepath.Clean(file))
	return strings.TrimPrefix(string(content), "\ufeff")
}

func resolvePath(baseDir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(baseDir, name)
}
