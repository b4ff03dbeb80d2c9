// Package scope resolves the path arguments of a check to the entries and subjects that they select.
package scope

import (
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Scope is the part of the workspace that a check's path arguments select.
type Scope struct {
	// Targets has the entry of each path argument.
	Targets []snapshot.Entry
	// Tree contains the entries at and below the targets, each once.
	Tree snapshot.Tree

	args []string
	// firstIndex maps the path of a target to the index of its first argument.
	firstIndex map[string]int
	// roots contains the real paths of the targets, and of the symlinks below them.
	roots map[string]bool
}

// New walks the OS paths in args, and omits the files in excluded.
func New(snap *snapshot.Snapshot, args, excluded []string) (*Scope, error) {
	targets, err := parallel.TryMap(args, func(arg string) (snapshot.Entry, error) { return config.ResolveEntry(snap, arg) })
	if err != nil {
		return nil, err
	}
	tree, err := snap.Walk(targets...)
	if err != nil {
		return nil, err
	}
	if len(targets) > 1 { // arguments may overlap
		tree.Entries = removeDuplicates(tree.Entries)
	}
	for _, osPath := range excluded {
		if omitted, err := config.ResolveEntry(snap, osPath); err == nil {
			tree.Entries = slices.DeleteFunc(tree.Entries, func(entry snapshot.Entry) bool { return entry.Real == omitted.Real })
		}
	}
	s := &Scope{Targets: targets, Tree: tree, args: args, firstIndex: map[string]int{}, roots: map[string]bool{}}
	for i, target := range slices.Backward(targets) {
		s.firstIndex[target.Path] = i
		s.roots[target.Real] = true
	}
	for _, entry := range tree.Entries {
		if entry.Link && !s.containsTarget(entry.Real) { // the walk does not follow a link to an ancestor either
			s.roots[entry.Real] = true
		}
	}
	return s, nil
}

func removeDuplicates(entries []snapshot.Entry) []snapshot.Entry {
	seen := map[string]bool{}
	return slices.DeleteFunc(entries, func(entry snapshot.Entry) bool {
		isDuplicate := seen[entry.Path]
		seen[entry.Path] = true
		return isDuplicate
	})
}

func (s *Scope) containsTarget(dir string) bool {
	return slices.ContainsFunc(s.Targets, func(target snapshot.Entry) bool { return paths.IsWithin(target.Real, dir) })
}

// FormatArgumentPath returns a walked path in terms of the first argument that contains it, as conftest does.
func (s *Scope) FormatArgumentPath(name string) string {
	first := len(s.Targets)
	for _, ancestor := range append(paths.Ancestors(name), name) {
		if index, ok := s.firstIndex[ancestor]; ok {
			first = min(first, index)
		}
	}
	if first == len(s.Targets) {
		return name
	}
	relative, _ := paths.Relative(s.Targets[first].Path, name)
	if relative == "." {
		return s.args[first]
	}
	return filepath.Join(s.args[first], relative)
}

// IsRoot reports whether the real path name is that of a target, or of a symlink below one.
func (s *Scope) IsRoot(name string) bool { return s.roots[name] }

// IsWholeWorkspace reports whether the scope contains every path.
func (s *Scope) IsWholeWorkspace() bool { return s.roots["."] }

// Contains reports whether the real path name is in the scope.
func (s *Scope) Contains(name string) bool {
	for !s.roots[name] {
		parent := filepath.Dir(name)
		if parent == name {
			return false
		}
		name = parent
	}
	return true
}

// PartitionSubjects selects the subjects in the scope and, for a target that contains none, the nearest one above it.
func (s *Scope) PartitionSubjects(subjects []discover.Subject) (selected, omitted []discover.Subject) {
	isSubject, containsSubject := map[string]bool{}, map[string]bool{}
	for _, subject := range subjects {
		isSubject[subject.Path] = true
		containsSubject[subject.Path] = true
		for _, dir := range paths.Ancestors(subject.Path) {
			containsSubject[dir] = true
		}
	}
	enclosesTarget := map[string]bool{}
	for _, target := range s.Targets {
		ancestors := paths.Ancestors(target.Real)
		nearest := slices.IndexFunc(ancestors, func(dir string) bool { return isSubject[dir] })
		if nearest >= 0 && !containsSubject[target.Real] {
			enclosesTarget[ancestors[nearest]] = true
		}
	}
	for _, subject := range subjects {
		if enclosesTarget[subject.Path] || s.Contains(subject.Path) {
			selected = append(selected, subject)
		} else {
			omitted = append(omitted, subject)
		}
	}
	return selected, omitted
}
