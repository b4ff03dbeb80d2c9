package pack

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Manifest is a pack.yaml, except for its [CommandManifest]. Its schema is core.#Pack.
type Manifest struct {
	Description string `yaml:"description"`
	// Extends names the pack to whose gates this one adds rules.
	Extends string     `yaml:"extends"`
	Markers []Marker   `yaml:"markers"`
	Skip    []string   `yaml:"skip"`
	Gates   []GateSpec `yaml:"gates"`
	// Reserves contains globs of directories in which the other packs find nothing.
	Reserves []string `yaml:"reserves"`
	// Rooted makes each subject, which is then a directory, the workspace of its own gates.
	Rooted bool `yaml:"rooted"`
	// State is the directory in which the pack's actions keep their journal.
	State string `yaml:"state"`
	// Scratch is the directory in which its runs get their scratch directories.
	Scratch   string                  `yaml:"scratch"`
	Documents map[string]DocumentSpec `yaml:"documents"`
}

// Marker matches the entries that may be, or may mark, a subject.
type Marker struct {
	Glob string `yaml:"glob"`
	// Subject is "file" for an entry that stands alone. Otherwise the
	// subject is a directory: the one that the glob's leading "**" matched.
	Subject string `yaml:"subject"`
	// Contains and LineStarts list literal texts, of which the file must contain one.
	Contains   []string `yaml:"contains"`
	LineStarts []string `yaml:"line_starts"`
	// Dangling matches only symbolic links whose target does not exist.
	Dangling bool `yaml:"dangling"`
	// Outside also matches symbolic links that resolve outside the workspace.
	Outside bool `yaml:"outside"`
}

// MarksDirectory reports whether the marker's subject is a directory around it.
func (m *Marker) MarksDirectory() bool { return m.Subject != "file" }

// Segments returns the glob's names from a marked directory down to the marker.
func (m *Marker) Segments() []string { return strings.Split(strings.TrimPrefix(m.Glob, "**/"), "/") }

// GateSpec declares a gate.
type GateSpec struct {
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	// Needs names earlier gates of the pack, which must pass first.
	Needs []string `yaml:"needs"`
	// Kinds, if set, limits the gate to subjects of these kinds.
	Kinds []string `yaml:"kinds"`
	// Each, if set, names a list in the subject. The gate's rules then run once for each item, as input.item.
	Each string `yaml:"each"`
	// Shares names rules of the pack's shared package, each written findings[NAME][gate], that this gate has too.
	Shares []string `yaml:"shares"`

	// addedBy is the extension that declared the gate, if any did.
	addedBy *Pack
}

// AppliesTo reports whether the gate applies to a kind of subject.
func (g *GateSpec) AppliesTo(kind string) bool {
	return len(g.Kinds) == 0 || slices.Contains(g.Kinds, kind)
}

// checkReferences rejects what the schema cannot: undefined gate names and invalid globs.
func (m *Manifest) checkReferences() error {
	for i, marker := range m.Markers {
		if marker.MarksDirectory() && slices.Contains(marker.Segments(), "**") {
			err := fmt.Errorf(`the marker %q marks a directory, so "**" may only start it; add "subject: file"`, marker.Glob)
			return newManifestError(err, "markers", i)
		}
		if err := checkGlobs(marker.Glob, path.Base(marker.Glob)); err != nil {
			return newManifestError(err, "markers", i)
		}
	}
	if err := checkGlobs(m.Skip...); err != nil {
		return newManifestError(err, "skip")
	}
	if err := checkGlobs(m.Reserves...); err != nil {
		return newManifestError(err, "reserves")
	}
	var earlier []string
	for i, gate := range m.Gates {
		if slices.Contains(earlier, gate.Name) {
			return newManifestError(fmt.Errorf("the gate %q is declared twice", gate.Name), "gates", i)
		}
		if err := gate.checkNeeds(earlier); err != nil {
			return newManifestError(err, "gates", i, "needs")
		}
		earlier = append(earlier, gate.Name)
	}
	return nil
}

func checkGlobs(globs ...string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

func (g *GateSpec) checkNeeds(earlier []string) error {
	if err := requireKnownNames("earlier gate", g.Needs, earlier); err != nil {
		return fmt.Errorf("the gate %q needs an %w", g.Name, err)
	}
	return nil
}

func requireKnownNames(kind string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return message.NewUnknownNameError(kind, name, known)
		}
	}
	return nil
}
