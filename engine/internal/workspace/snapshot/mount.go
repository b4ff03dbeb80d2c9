package snapshot

import (
	"os"
	"path"
	"path/filepath"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// mounts lists the files and directories outside the workspace that the user named.
// They are read-only, and their entries have absolute paths.
type mounts struct {
	entries    []Entry
	systemRoot *os.Root
}

// ResolveUserPath resolves the symbolic links in osPath, which is relative to the working directory and need not exist.
// The result is relative to the workspace if it is inside it, and otherwise absolute.
func (s *Snapshot) ResolveUserPath(osPath string) (name string, inside bool) {
	absolute := paths.ResolveSymlinks(s.JoinWorkingDir(osPath))
	if relative, inside := paths.Relative(s.Dir, absolute); inside {
		return relative, true
	}
	return absolute, false
}

// JoinWorkingDir makes osPath absolute. It does not clean it, because ".." may follow a symbolic link.
func (s *Snapshot) JoinWorkingDir(osPath string) string {
	if filepath.IsAbs(osPath) {
		return osPath
	}
	workingDir := s.WorkingDir
	if workingDir == "" {
		workingDir, _ = os.Getwd() // without a current directory, no relative path exists
	}
	return workingDir + "/" + osPath
}

// Mount makes name, an absolute path from [Snapshot.ResolveUserPath], readable. It must precede every read.
func (s *Snapshot) Mount(name string) (err error) {
	if s.mounts.systemRoot == nil {
		if s.mounts.systemRoot, err = os.OpenRoot("/"); err != nil {
			return err
		}
	}
	entry := Entry{Path: name, Real: name, Kind: Missing}
	if info, err := os.Stat(name); err == nil {
		entry.Kind = convertFileMode(info.Mode())
	}
	s.mounts.entries = append(s.mounts.entries, entry)
	return nil
}

// findMount returns the mount that contains absolute, and the path relative to that mount.
func (m *mounts) findMount(absolute string) (mount Entry, relativePath string, isMounted bool) {
	for _, entry := range m.entries {
		if relativePath, inside := paths.Relative(entry.Real, absolute); inside {
			return entry, relativePath, true
		}
	}
	return Entry{}, "", false
}

// AbsolutePath returns the absolute form of name, a path of the snapshot.
func (s *Snapshot) AbsolutePath(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

// locateOnDisk returns the root and the relative path with which to open name, a path without symbolic links.
func (s *Snapshot) locateOnDisk(name string) (*os.Root, string) {
	if _, _, isMounted := s.mounts.findMount(name); isMounted {
		return s.mounts.systemRoot, "." + name
	}
	return s.root, name
}
