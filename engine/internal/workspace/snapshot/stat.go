package snapshot

import "time"

// IsExecutable reports whether a file has the owner's execute permission.
func (s *Snapshot) IsExecutable(entry Entry) bool {
	const ownerExecuteBit = 0o100
	root, name := s.locateOnDisk(s.overlay.contentPath(entry.Real))
	info, err := root.Stat(name)
	return err == nil && entry.Kind == File && info.Mode()&ownerExecuteBit != 0
}

// Stat returns a file's size and modification time, or zero values on an error.
func (s *Snapshot) Stat(entry Entry) (size int64, modified time.Time) {
	root, name := s.locateOnDisk(s.overlay.contentPath(entry.Real))
	if entry.Kind == File {
		defer s.verifyUnmodified(root, name)
	}
	if info, err := root.Stat(name); err == nil && entry.Kind == File {
		return info.Size(), info.ModTime()
	}
	return 0, time.Time{}
}

// ReadLink returns the unresolved target of a symbolic link, or "" for any other entry.
func (s *Snapshot) ReadLink(entry Entry) string {
	diskPath := s.UnresolvedPath(entry)
	repeat := func(snap *Snapshot) string {
		root, name := snap.locateOnDisk(diskPath)
		target, _ := root.Readlink(name) // an error means that it is not a link
		return target
	}
	return recordRead(s, "target", diskPath, repeat(s), repeat)
}
