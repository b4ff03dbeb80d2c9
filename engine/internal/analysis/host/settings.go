package host

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// InstalledHookFile returns the file, relative to the project directory, to which installation adds the hook.
func (h *Host) InstalledHookFile() string { return path.Join(h.ConfigDir, h.HookFiles[0]) }

// HookFile is a file that controls a host's hooks. It need not exist.
type HookFile struct {
	// Path is absolute. BaseDir is the project or home directory whose settings it contains.
	Path, BaseDir string
}

// ListHookFiles returns every host's files that control hooks: at user level, in each of projectDirs,
// and in those of ancestorDirs that have the ConfigDir of a host with ReadsAncestorConfig.
func ListHookFiles(projectDirs, ancestorDirs []string) (files []HookFile) {
	projectDirs = slices.Compact(slices.Sorted(slices.Values(projectDirs)))
	for _, host := range hosts {
		relocatedDir := filepath.Clean(os.Getenv(host.ConfigDirVariable))
		files = host.appendHookFiles(files, filepath.Dir(relocatedDir), filepath.Base(relocatedDir))
		files = host.appendHookFiles(files, os.Getenv("HOME"), host.UserConfigDir)
		files = host.appendHookFiles(files, os.Getenv(host.HomeVariable), host.UserConfigDir)
		for _, dir := range projectDirs {
			files = host.appendHookFiles(files, dir, host.ConfigDir)
		}
		for _, dir := range ancestorDirs {
			if host.ReadsAncestorConfig && paths.Exists(filepath.Join(dir, host.ConfigDir)) {
				files = host.appendHookFiles(files, dir, host.ConfigDir)
			}
		}
	}
	return files
}

// appendHookFiles appends the HookFiles in configDir, which is relative to baseDir.
func (h *Host) appendHookFiles(files []HookFile, baseDir, configDir string) []HookFile {
	if !filepath.IsAbs(baseDir) { // its environment variable is not set
		return files
	}
	for _, name := range h.HookFiles {
		files = append(files, HookFile{Path: filepath.Join(baseDir, configDir, name), BaseDir: baseDir})
	}
	return files
}

// ListServerFiles returns the paths of the files in which the hosts configure the MCP servers of projectDir.
func ListServerFiles(projectDir string) (files []string) {
	for _, host := range hosts {
		files = append(files, filepath.Join(projectDir, host.ServerFile))
	}
	return files
}

// ProjectDirFromEnvironment returns the project directory that a host passed in an environment variable, or "".
func ProjectDirFromEnvironment() string {
	for _, host := range hosts {
		if dir := os.Getenv(host.ProjectDirVariable); dir != "" {
			return dir
		}
	}
	return ""
}
