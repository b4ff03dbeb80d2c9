package snapshot

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Kind is the type of file that a path resolves to.
type Kind string

// The kinds of entry.
const (
	File      Kind = "file"
	Directory Kind = "folder"
	// Special is a pipe, a socket, a device, or a path below a directory without read permission. It is never opened.
	Special Kind = "special"
	Missing Kind = "missing"
	// Outside is a path that leaves the workspace, by ".." or through a link.
	Outside Kind = "outside"

	link Kind = "link"
)

// Entry is a resolved path.
type Entry struct {
	Path string
	// Real is Path with symbolic links resolved. A link that is dangling or points outside is its own real path.
	Real string
	Kind Kind
	// Link is set if the last element of Path is a symbolic link.
	Link bool
	// Target is the path that Path would resolve to, if it contains a dangling link.
	Target string

	// isDenied is set below a directory without read permission, where it is unknown whether the path exists.
	isDenied bool
}

// Resolve returns the entry for name.
func (s *Snapshot) Resolve(name string) Entry { return s.resolve(name, false) }

// ResolveIgnoringCase is [Snapshot.Resolve] as on a case-insensitive file system.
func (s *Snapshot) ResolveIgnoringCase(name string) Entry { return s.resolve(name, true) }

func (s *Snapshot) resolve(name string, ignoreCase bool) Entry {
	// As in the kernel, ".." after a symbolic link is relative to the link's target.
	if before, after, hasDotDot := strings.Cut(name+"/", "/../"); hasDotDot {
		parent := s.resolve(before, ignoreCase)
		switch {
		case (parent.Kind == Outside && !filepath.IsLocal(parent.Path)) || parent.Real == "." || before == "":
		case parent.Kind == Outside:
			return Entry{Path: parent.Path, Real: parent.Real, Kind: Outside}
		default:
			return s.resolve(path.Dir(cmp.Or(parent.Target, parent.Real))+"/"+after, ignoreCase)
		}
	}
	name = path.Clean(name)
	if path.IsAbs(name) {
		if relative, inside := paths.Relative(s.Dir, name); inside {
			name = relative
		}
	}
	entry := Entry{Path: ".", Real: ".", Kind: Directory}
	if !filepath.IsLocal(name) {
		mount, relativePath, isMounted := s.mounts.findMount(s.AbsolutePath(name))
		if !isMounted {
			return Entry{Path: name, Real: name, Kind: Outside}
		}
		entry, name = mount, relativePath
	}
	if name == "." {
		return entry
	}
	for part := range strings.SplitSeq(name, "/") {
		match := child{name: part, kind: Missing}
		switch entry.Kind {
		case Directory:
			match = s.findChild(entry.Real, part, ignoreCase)
		case Outside:
			match.kind = Outside
		default:
		}
		isDenied := match.kind == Missing && s.isAccessDenied(entry)
		entry = s.newEntry(entry, match)
		if isDenied {
			entry.Kind, entry.isDenied = Special, true
		}
	}
	return entry
}

func (s *Snapshot) isAccessDenied(parent Entry) bool {
	if parent.Kind != Directory {
		return parent.isDenied
	}
	_, err := s.readListing(parent.Real)
	return errors.Is(err, fs.ErrPermission)
}

func (s *Snapshot) newEntry(parent Entry, match child) Entry {
	entry := Entry{Path: join(parent.Path, match.name), Kind: match.kind}
	entry.Real = entry.Path
	if parent.Real != parent.Path {
		entry.Real = join(parent.Real, match.name)
	}
	if parent.Target != "" {
		entry.Target = join(parent.Target, match.name)
	}
	if match.kind == link {
		linkPath := entry.Real
		target, _ := s.links.Get(linkPath, func() (Entry, error) {
			resolveLink := func(snap *Snapshot) Entry { return snap.resolveLink(linkPath) }
			return recordRead(s, "follow", linkPath, resolveLink(s), resolveLink), nil
		})
		entry.Real, entry.Kind, entry.Target, entry.Link = target.Real, target.Kind, target.Target, true
	}
	return entry
}

// UnresolvedPath returns the path of entry with every symbolic link resolved except the last element.
func (s *Snapshot) UnresolvedPath(entry Entry) string {
	return path.Join(s.Resolve(path.Dir(entry.Path)).Real, path.Base(entry.Path))
}

// resolveLink resolves a link without [os.Root], which rejects an absolute link even if its target is inside.
func (s *Snapshot) resolveLink(linkPath string) Entry {
	absolute := s.AbsolutePath(linkPath)
	target, danglingErr := paths.RealPath(absolute)
	if danglingErr != nil { // the entry of a dangling link has the link's immediate target
		linkText, _ := os.Readlink(absolute)
		target = paths.JoinUnlessAbsolute(filepath.Dir(absolute), linkText)
	}
	relative, inside := paths.Relative(s.Dir, target)
	if !inside {
		if _, _, isMounted := s.mounts.findMount(target); !isMounted {
			return Entry{Real: linkPath, Kind: Outside}
		}
		relative = target
	}
	root, name := s.locateOnDisk(relative)
	info, statErr := root.Stat(name)
	pending := s.overlay.pendingKind(relative)
	switch {
	case pending == File || pending == Directory:
		return Entry{Real: relative, Kind: pending}
	case pending == Missing || danglingErr != nil || statErr != nil:
		return Entry{Real: linkPath, Kind: Missing, Target: relative}
	default:
		return Entry{Real: relative, Kind: convertFileMode(info.Mode())}
	}
}
