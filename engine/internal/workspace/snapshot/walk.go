package snapshot

import (
	"fmt"
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Tree is the result of a walk.
type Tree struct {
	// Entries has one entry for each path to a file, so two if a symbolic link points to its directory.
	Entries []Entry
	// ListErrors has an error for each directory that could not be listed.
	ListErrors []*document.ReadError
}

// Walk lists roots and everything below them, breadth first. It skips version control, git worktrees,
// installed dependencies and ignored paths, and follows each symbolic link once.
func (s *Snapshot) Walk(roots ...Entry) (Tree, error) {
	followed := map[string]bool{}
	return s.walk(roots, s.isExcluded, func(link, parent Entry) bool { return shouldFollow(link, parent, followed) })
}

// WalkWithoutLinks is [Snapshot.Walk] that follows no link, and skips only the entries that satisfy skip.
func (s *Snapshot) WalkWithoutLinks(root Entry, skip func(Entry) bool) (Tree, error) {
	return s.walk([]Entry{root}, skip, func(Entry, Entry) bool { return false })
}

func (s *Snapshot) walk(roots []Entry, skip func(Entry) bool, followLink func(link, parent Entry) bool) (Tree, error) {
	type listResult struct {
		entries []Entry
		err     error
	}
	listDir := func(dir Entry) listResult {
		entries, err := s.List(dir, acceptAll)
		return listResult{slices.DeleteFunc(entries, skip), err}
	}
	tree := Tree{Entries: slices.Clone(roots)}
	for level := roots; len(level) > 0; {
		var next []Entry
		for i, listed := range parallel.Map(level, listDir) {
			dir := level[i]
			if listed.err != nil {
				err := fmt.Errorf("the folder cannot be listed: %w", listed.err)
				tree.ListErrors = append(tree.ListErrors, document.WithPath(dir.Real, err))
			}
			tree.Entries = append(tree.Entries, listed.entries...)
			if len(tree.Entries) > s.Limits.Files+len(roots) {
				return Tree{}, fmt.Errorf("%s holds more than %d files (limit: files)", s.Dir, s.Limits.Files)
			}
			for _, entry := range listed.entries {
				if entry.Kind == Directory && (!entry.Link || followLink(entry, dir)) {
					next = append(next, entry)
				}
			}
		}
		level = next
	}
	return tree, nil
}

// shouldFollow prevents cycles, and the exponential growth that links to directories of links would cause.
func shouldFollow(link, parent Entry, followed map[string]bool) bool {
	linkPath := join(parent.Real, path.Base(link.Path))
	if followed[linkPath] || paths.IsWithin(parent.Real, link.Real) {
		return false
	}
	followed[linkPath] = true
	return true
}
