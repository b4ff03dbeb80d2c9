package snapshot

import (
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// History accumulates the read sets of the rounds of an action, with the first result of each read.
// It omits directory listings, because programs create caches in directories. Its zero value is empty.
type History struct {
	reads readSet
}

// Add merges the read set of s, a writer that has committed. Reads of committedPaths take their new results.
func (h *History) Add(s *Snapshot, committedPaths []string) {
	if h.reads == nil {
		h.reads = readSet{}
	}
	for key, read := range s.reads {
		if _, isRecorded := h.reads[key]; !isRecorded && key.operation != listOperation {
			h.reads[key] = read
		}
	}
	committed, ancestors := map[string]bool{}, map[string]bool{}
	for _, name := range committedPaths {
		committed[name] = true
		for _, dir := range paths.Ancestors(name) {
			ancestors[dir] = true
		}
	}
	isCommitted := func(name string) bool { return committed[name] }
	current := s.cloneUncached()
	current.reads = readSet{}
	for key, read := range h.reads {
		if committed[key.path] { // it may have been missing, and now has content
			_ = current.recordDigest(current.Resolve(key.path)) // an error is a result like any other
		}
		if ancestors[key.path] || slices.ContainsFunc(paths.SelfAndAncestors(key.path), isCommitted) {
			h.reads[key] = observation{read.repeat(current), read.repeat}
		}
	}
	maps.Copy(h.reads, current.reads)
}

// Forget removes the reads at and below dir.
func (h *History) Forget(dir string) {
	maps.DeleteFunc(h.reads, func(key readKey, _ observation) bool { return paths.IsWithin(key.path, dir) })
}

// ListChanged returns the sorted paths that have changed since they were read.
func (h *History) ListChanged(s *Snapshot) []string { return h.reads.listChanged(s.cloneUncached()) }
