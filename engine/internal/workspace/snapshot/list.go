package snapshot

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

type child struct {
	name string
	kind Kind
}

// listing contains the children of a directory, unsorted. The index is built only after many lookups,
// because checking one file in a large directory needs only a few.
type listing struct {
	children []child
	lookups  atomic.Int32
	index    func() map[string]Kind
}

func (l *listing) lookupKind(name string) Kind {
	const maxLinear = 16
	if len(l.children) > maxLinear && l.lookups.Add(1) > maxLinear {
		if kind, exists := l.index()[name]; exists {
			return kind
		}
		return Missing
	}
	if i := slices.IndexFunc(l.children, func(c child) bool { return c.name == name }); i >= 0 {
		return l.children[i].kind
	}
	return Missing
}

// findChild is lookupChild that adds the lookup to the read set.
func (s *Snapshot) findChild(dir, name string, ignoreCase bool) child {
	match := s.lookupChild(dir, name, ignoreCase)
	if s.reads == nil {
		return match
	}
	operation := "find" + strconv.FormatBool(ignoreCase)
	return recordRead(s, operation, join(dir, name), match, func(current *Snapshot) child {
		return current.lookupChild(dir, name, ignoreCase)
	})
}

func (s *Snapshot) lookupChild(dir, name string, ignoreCase bool) child {
	listed, _ := s.readListing(dir) // on an error the child is missing, and reading it reports the cause
	match := child{name: name, kind: listed.lookupKind(name)}
	if match.kind == Missing && ignoreCase {
		matches := listed.filter(func(other string) bool { return strings.EqualFold(other, name) })
		if len(matches) > 0 {
			return matches[0]
		}
	}
	return match
}

// filter returns the children that accept returns true for, sorted by name.
func (l *listing) filter(accept func(name string) bool) (children []child) {
	for _, c := range l.children {
		if accept(c.name) {
			children = append(children, c)
		}
	}
	slices.SortFunc(children, func(a, b child) int { return strings.Compare(a.name, b.name) })
	return children
}

func acceptAll(string) bool { return true }

func (l *listing) String() string { return fmt.Sprint(l.filter(acceptAll)) }

// List returns the entries of dir whose names satisfy accept, sorted by name.
func (s *Snapshot) List(dir Entry, accept func(name string) bool) ([]Entry, error) {
	if dir.Kind != Directory {
		return nil, nil
	}
	listed, err := s.readListing(dir.Real)
	if s.reads != nil {
		recordRead(s, listOperation, dir.Real, listed.String(), func(current *Snapshot) string {
			reread, _ := current.readListing(dir.Real) // on an error the listing is empty
			return reread.String()
		})
	}
	children := listed.filter(accept)
	entries := make([]Entry, len(children))
	for i, c := range children {
		entries[i] = s.newEntry(dir, c)
	}
	return entries, err
}

func (s *Snapshot) readListing(dir string) (*listing, error) {
	return s.listings.Get(dir, func() (*listing, error) {
		children, err := s.readCommittedChildren(dir)
		listed := &listing{children: children}
		listed.index = sync.OnceValue(func() map[string]Kind {
			index := make(map[string]Kind, len(listed.children))
			for _, c := range listed.children {
				index[c.name] = c.kind
			}
			return index
		})
		return listed, paths.UnwrapPathError(err)
	})
}

// readChildren lists dir through a duplicate descriptor, because a file opened by [os.Root] stats every entry.
func (s *Snapshot) readChildren(dir string) ([]child, error) {
	root, name := s.locateOnDisk(dir)
	defer s.verifyUnmodified(root, name)
	rootedFile, err := root.OpenFile(name, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer rootedFile.Close()
	descriptor, err := unix.FcntlInt(rootedFile.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	plainFile := os.NewFile(uintptr(descriptor), rootedFile.Name())
	defer plainFile.Close()
	entries, err := plainFile.ReadDir(-1)
	children := make([]child, len(entries))
	for i, entry := range entries {
		children[i] = child{name: entry.Name(), kind: convertFileMode(entry.Type())}
	}
	return children, err
}

func convertFileMode(mode fs.FileMode) Kind {
	switch {
	case mode.IsRegular():
		return File
	case mode.IsDir():
		return Directory
	case mode&fs.ModeSymlink != 0:
		return link
	default:
		return Special
	}
}
