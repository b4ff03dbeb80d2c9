package discover

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// HasMarker reports whether one of a pack's markers marks the directory osDir. It needs no snapshot, and takes no lock.
func HasMarker(osDir string, p *pack.Pack) bool {
	dirFS := os.DirFS(osDir)
	for i := range p.Markers {
		candidate := marker{Marker: &p.Markers[i]}
		if !candidate.MarksDirectory() {
			continue
		}
		names, _ := doublestar.Glob(dirFS, path.Join(candidate.Segments()...)) // the glob was validated at load
		if slices.ContainsFunc(names, func(name string) bool { return candidate.matchesFile(dirFS, name) }) {
			return true
		}
	}
	return false
}

func (m *marker) matchesFile(dirFS fs.FS, name string) bool {
	if len(m.Contains)+len(m.LineStarts) == 0 {
		return true
	}
	if info, err := fs.Stat(dirFS, name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := dirFS.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, limits.Mebibyte)) // a partial read is matched as it is
	return m.matchesText(document.Decode(head).Content)
}

// HasDirectoryMarker reports whether any subject of a pack is a directory.
func HasDirectoryMarker(p *pack.Pack) bool {
	return slices.ContainsFunc(p.Markers, func(candidate pack.Marker) bool { return candidate.MarksDirectory() })
}

// MatchProject returns a predicate for the project directories of packs. A directory is one if it has a
// pack's marker or, for a pack whose markers mark no directory, the pack's state directory.
func MatchProject(packs ...*pack.Pack) func(osDir string) bool {
	return func(osDir string) bool {
		return slices.ContainsFunc(packs, func(p *pack.Pack) bool { return isProjectDir(osDir, p) })
	}
}

func isProjectDir(osDir string, p *pack.Pack) bool {
	if HasDirectoryMarker(p.Base()) || p.State == "" {
		return HasMarker(osDir, p.Base())
	}
	info, err := os.Stat(filepath.Join(osDir, p.State))
	return err == nil && info.IsDir()
}

// MatchAnyProject is [MatchProject] for the packs whose subjects are projects: those with state, a root or a guard.
func MatchAnyProject(catalog *pack.Catalog) func(osDir string) bool {
	return func(osDir string) bool {
		return slices.ContainsFunc(catalog.Packs(), func(p *pack.Pack) bool {
			// DefinesRule indexes the pack's files, so it comes last.
			return isProjectDir(osDir, p) && (p.State != "" || p.Rooted || catalog.DefinesRule(p, pack.GuardRule))
		})
	}
}
