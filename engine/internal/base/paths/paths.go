// Package paths compares and resolves file paths.
package paths

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Relative returns absolutePath relative to dir, and reports whether it is dir or is below dir.
func Relative(dir, absolutePath string) (relativePath string, isInside bool) {
	relativePath, err := filepath.Rel(dir, absolutePath)
	return filepath.ToSlash(relativePath), err == nil && filepath.IsLocal(relativePath)
}

// IsWithin reports whether the clean path name is dir or is below dir.
func IsWithin(name, dir string) bool {
	if dir == "." {
		return filepath.IsLocal(name)
	}
	rest, hasPrefix := strings.CutPrefix(name, dir)
	return hasPrefix && (rest == "" || rest[0] == '/' || dir == "/")
}

// Ancestors returns the directories that contain the clean path name, the nearest first.
func Ancestors(name string) (dirs []string) {
	for parent := path.Dir(name); parent != name; parent = path.Dir(name) {
		dirs = append(dirs, parent)
		name = parent
	}
	return dirs
}

// SelfAndAncestors returns name, followed by its [Ancestors].
func SelfAndAncestors(name string) []string {
	return slices.Insert(Ancestors(name), 0, name)
}

// JoinUnlessAbsolute returns name, cleaned, if it is absolute, and otherwise name joined to baseDir.
func JoinUnlessAbsolute(baseDir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(baseDir, name)
}

// Exists reports whether osPath exists. A dangling symbolic link exists.
func Exists(osPath string) bool {
	_, err := os.Lstat(osPath)
	return err == nil
}

// UnwrapPathError removes the operation and the path from a [*fs.PathError], for a message that names the file itself.
func UnwrapPathError(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
