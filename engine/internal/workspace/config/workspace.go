// Package config finds the workspace root of a command, and reads its settings.
package config

import (
	"fmt"
	"path/filepath"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Open returns a snapshot of dir with its settings applied.
// Without a settings file, the limits are those of the workspace that contains dir.
func Open(dir string, schemas *cue.Schemas) (*snapshot.Snapshot, *Settings, error) {
	snap, err := snapshot.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	settings, err := readSettings(snap, schemas)
	if err != nil {
		snap.Close()
		return nil, nil, err
	}
	if !paths.Exists(filepath.Join(snap.Dir, FileName)) {
		settings.inheritLimits(schemas)
	}
	snap.Ignore, snap.Limits = settings.Ignore, &settings.Limits
	return snap, settings, nil
}

// inheritLimits copies the limits of the settings above s.dir. If those are invalid, loading their policies reports it.
func (s *Settings) inheritLimits(schemas *cue.Schemas) {
	root, err := FindRoot(s.dir)
	if err != nil || !root.HasSettings {
		return
	}
	if snap, outerSettings, err := Open(root.Dir, schemas); err == nil {
		snap.Close()
		s.Limits = outerSettings.Limits
	}
}

// ResolveEntry returns the entry for osPath, a path from the command line.
func ResolveEntry(snap *snapshot.Snapshot, osPath string) (snapshot.Entry, error) {
	resolved, err := paths.RealPath(osPath)
	if err != nil {
		return snapshot.Entry{}, err
	}
	// A link keeps its own name, which a marker or an extension may depend on.
	if absolute, err := filepath.Abs(osPath); err == nil {
		entry := snap.Resolve(absolute)
		if entry.Kind != snapshot.Outside && filepath.Join(snap.Dir, entry.Real) == resolved {
			return entry, nil
		}
	}
	if entry := snap.Resolve(resolved); entry.Kind != snapshot.Outside {
		return entry, nil
	}
	return snapshot.Entry{}, fmt.Errorf("%s is outside the workspace %s; use a root that contains every path",
		osPath, snap.Dir)
}

// PathInRepository returns dir relative to the git repository that contains it, or "." if there is none.
func PathInRepository(dir string) string {
	for _, ancestor := range paths.SelfAndAncestors(dir) {
		if paths.Exists(filepath.Join(ancestor, ".git")) {
			relative, _ := paths.Relative(ancestor, dir)
			return relative
		}
	}
	return "."
}
