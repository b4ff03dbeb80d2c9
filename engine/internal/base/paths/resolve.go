package paths

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The limits of Linux, beyond which a system call fails.
const (
	maxSymlinks  = 40
	maxPathBytes = 4096
)

// ResolveSymlinks returns the clean path of the file that a write to absolutePath would create or change.
// It follows every symbolic link, a dangling one included, and applies ".." to the target of a link.
// The path need not exist. In a cycle of links, the result is one of those links.
func ResolveSymlinks(absolutePath string) string {
	if len(absolutePath) > maxPathBytes {
		return filepath.Clean(absolutePath)
	}
	resolved, linkCount := "/", 0
	for rest := absolutePath; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		target, err := os.Readlink(next)
		if err != nil || linkCount == maxSymlinks {
			resolved = next
			continue
		}
		linkCount++
		rest = target + "/" + rest
		if filepath.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved
}

// RealPath is [ResolveSymlinks] for a path that must exist, and that may be relative to the current directory.
func RealPath(osPath string) (string, error) {
	absolutePath, err := filepath.Abs(osPath)
	if err == nil {
		_, err = os.Stat(absolutePath)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", osPath, UnwrapPathError(err))
	}
	return ResolveSymlinks(absolutePath), nil
}
