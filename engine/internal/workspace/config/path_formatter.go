package config

import (
	"path"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// PathFormatter converts workspace paths to display paths, which are relative to the current directory
// if they are inside it, and otherwise absolute.
type PathFormatter struct {
	workspaceDir, currentDir string
}

// NewPathFormatter returns the formatter for the workspace at dir, an absolute path.
func NewPathFormatter(dir string) PathFormatter {
	currentDir, _ := paths.RealPath(".") // without a current directory, every path is absolute
	return PathFormatter{workspaceDir: dir, currentDir: currentDir}
}

// Format returns the display path for name.
func (f PathFormatter) Format(name string) string {
	if path.IsAbs(name) || f.workspaceDir == f.currentDir {
		return name
	}
	absolute := path.Join(f.workspaceDir, name)
	if relative, inside := paths.Relative(f.currentDir, absolute); inside {
		return relative
	}
	return absolute
}
