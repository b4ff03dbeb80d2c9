// Package discover finds the subjects of packs. Markers select candidates cheaply,
// in one walk for all packs; a pack's own rule may then decide which are subjects.
package discover

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Candidate is an entry that a marker matched.
type Candidate struct {
	snapshot.Entry
	Pack *pack.Pack
	// Subject is the real path of what the marker marks.
	Subject string
}

// Finder matches entries against the markers of some packs. It is safe for concurrent use.
type Finder struct {
	snap    *snapshot.Snapshot
	markers []marker
}

type marker struct {
	*pack.Marker
	pack *pack.Pack
	// base is the glob for the last name, and suffix the literal text that it ends in.
	// Together they rule out most entries before the whole glob is tried.
	base, suffix string
}

// NewFinder returns the Finder for these packs.
func NewFinder(snap *snapshot.Snapshot, packs ...*pack.Pack) *Finder {
	finder := &Finder{snap: snap}
	for _, markerPack := range packs {
		for i := range markerPack.Markers {
			base := path.Base(markerPack.Markers[i].Glob)
			finder.markers = append(finder.markers, marker{&markerPack.Markers[i], markerPack, base, getLiteralSuffix(base)})
		}
	}
	return finder
}

func getLiteralSuffix(glob string) string { return glob[strings.LastIndexAny(glob, `*?]}\`)+1:] }

// Match returns a candidate for each marker that matches entry. text is its content, or nil if that is unread.
func (f *Finder) Match(entry snapshot.Entry, text *document.Text) (candidates []Candidate) {
	for i := range f.markers {
		marker := &f.markers[i]
		if !marker.matchesName(entry) {
			continue
		}
		if len(marker.Contains)+len(marker.LineStarts) > 0 {
			if text == nil {
				text, _ = f.snap.ReadHead(entry, parser.DetectFormat(entry.Path)) // an unreadable file does not match
			}
			if text == nil || !marker.matchesText(text.Content) {
				continue
			}
		}
		if !isSkipped(marker.pack, entry) {
			candidates = append(candidates, Candidate{Entry: entry, Pack: marker.pack, Subject: f.resolveSubject(marker, entry)})
		}
	}
	return candidates
}

func (m *marker) matchesName(entry snapshot.Entry) bool {
	if (entry.Kind == snapshot.Outside && !m.Outside) || (m.Dangling && entry.Kind != snapshot.Missing) {
		return false
	}
	return strings.HasSuffix(entry.Path, m.suffix) &&
		doublestar.MatchUnvalidated(m.base, path.Base(entry.Path)) && doublestar.MatchUnvalidated(m.Glob, entry.Path)
}

func (m *marker) matchesText(content string) bool {
	return slices.ContainsFunc(m.Contains, func(literal string) bool { return strings.Contains(content, literal) }) ||
		slices.ContainsFunc(m.LineStarts, func(literal string) bool { return hasLineWithPrefix(content, literal) })
}

func hasLineWithPrefix(content, literal string) bool {
	for offset := 0; ; offset++ {
		index := strings.Index(content[offset:], literal)
		if index < 0 {
			return false
		}
		offset += index
		if offset == 0 || content[offset-1] == '\n' {
			return true
		}
	}
}

func isSkipped(markerPack *pack.Pack, entry snapshot.Entry) bool {
	return isBelowAny(entry.Path, markerPack.Skip) || isBelowAny(entry.Path, markerPack.ReservedByOthers) ||
		(entry.Real != entry.Path && isBelowAny(entry.Real, markerPack.ReservedByOthers))
}

func isBelowAny(name string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob+"/**", path.Dir(name))
	})
}

func (f *Finder) resolveSubject(marker *marker, entry snapshot.Entry) string {
	if !marker.MarksDirectory() {
		return entry.Real
	}
	dir := entry.Path
	for range marker.Segments() {
		dir = path.Dir(dir)
	}
	return f.snap.Resolve(dir).Real
}

// MatchWorkspace returns the candidates of the whole workspace, leaving out the entries that were matched before.
func (f *Finder) MatchWorkspace(matched []snapshot.Entry) ([]Candidate, error) {
	tree, err := f.snap.Walk(f.snap.Resolve("."))
	isMatched := make(map[string]bool, len(matched))
	for _, entry := range matched {
		isMatched[entry.Path] = true
	}
	entries := slices.DeleteFunc(tree.Entries, func(entry snapshot.Entry) bool { return isMatched[entry.Path] })
	candidates := parallel.Map(entries, func(entry snapshot.Entry) []Candidate { return f.Match(entry, nil) })
	return slices.Concat(candidates...), err
}

// MatchAncestors returns the candidates that mark a directory above any of the entries.
func (f *Finder) MatchAncestors(entries ...snapshot.Entry) (candidates []Candidate) {
	dirs := map[string]bool{}
	for _, entry := range entries {
		for _, dir := range paths.Ancestors(entry.Real) {
			dirs[dir] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		for i := range f.markers {
			if !f.markers[i].MarksDirectory() {
				continue
			}
			for _, match := range f.expandGlobs(f.snap.Resolve(dir), f.markers[i].Segments()) {
				candidates = append(candidates, f.Match(match, nil)...)
			}
		}
	}
	return candidates
}

func (f *Finder) expandGlobs(parent snapshot.Entry, globs []string) (matches []snapshot.Entry) {
	if len(globs) == 0 {
		return []snapshot.Entry{parent}
	}
	suffix := getLiteralSuffix(globs[0])
	entries, _ := f.snap.List(parent, func(name string) bool { // the walk reports what cannot be listed
		return strings.HasSuffix(name, suffix) && doublestar.MatchUnvalidated(globs[0], name)
	})
	for _, entry := range entries {
		matches = append(matches, f.expandGlobs(entry, globs[1:])...)
	}
	return matches
}
