package snapshot

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// ReadText returns a file's text, if it is within the size limit of a format.
func (s *Snapshot) ReadText(name string, format document.Format) (*document.Text, error) {
	text, err := s.readTextCached(name, format)
	if err == nil && text.Size > parser.MaxBytes(format, s.Limits) {
		return nil, s.newTooLargeError(format)
	}
	return text, err
}

func (s *Snapshot) readTextCached(name string, format document.Format) (*document.Text, error) {
	if file, ok := s.externalFiles[name]; ok {
		return file.text, file.err
	}
	entry := s.Resolve(name)
	if text := s.lookupText(entry); text != nil {
		return text, nil
	}
	text, err := s.ReadTextUncached(entry, format)
	recordRead(s, "text", entry.Real, textContent(text), func(current *Snapshot) string {
		reread, _ := current.ReadTextUncached(entry, format) // an unreadable file has no content
		return textContent(reread)
	})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.texts[entry.Real] == nil { // the first of two concurrent reads applies to both
		s.texts[entry.Real] = text
	}
	return s.texts[entry.Real], nil
}

func textContent(text *document.Text) string {
	if text == nil {
		return ""
	}
	return text.Content
}

// CachedText returns a file's text if it has been read, and else nil.
func (s *Snapshot) CachedText(name string) *document.Text { return s.lookupText(s.Resolve(name)) }

func (s *Snapshot) lookupText(entry Entry) *document.Text {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.texts[entry.Real]
}

// ReadTextUncached returns a file's text without caching it, for a single pass over many files.
func (s *Snapshot) ReadTextUncached(entry Entry, format document.Format) (*document.Text, error) {
	file, size, err := s.open(entry)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > parser.MaxBytes(format, s.Limits) {
		return nil, s.newTooLargeError(format)
	}
	return readText(file, size)
}

// ReadHead returns a file's text up to the size limit of format, without caching it.
func (s *Snapshot) ReadHead(entry Entry, format document.Format) (*document.Text, error) {
	file, size, err := s.open(entry)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readText(file, min(size, parser.MaxBytes(format, s.Limits)))
}

// ReadBytes returns the raw content of a file.
func (s *Snapshot) ReadBytes(entry Entry) ([]byte, error) {
	if err := s.recordDigest(entry); err != nil {
		return nil, err
	}
	root, name := s.locateOnDisk(s.overlay.contentPath(entry.Real))
	defer s.verifyUnmodified(root, name)
	return root.ReadFile(name)
}

func (s *Snapshot) open(entry Entry) (file *os.File, size int, err error) {
	switch {
	case entry.Kind == File:
	case entry.isDenied:
		return nil, 0, wrapReadError(unix.EACCES)
	case entry.Kind == Missing && entry.Link:
		return nil, 0, document.NewReadError(document.Missing, document.Start, "the link leads to nothing")
	case entry.Kind == Missing:
		return nil, 0, wrapReadError(fs.ErrNotExist)
	case entry.Kind == Outside:
		return nil, 0, document.NewReadError(document.Unreadable, document.Start, "the path leads out of the workspace")
	default:
		return nil, 0, newNotRegularError()
	}
	root, name := s.locateOnDisk(s.overlay.contentPath(entry.Real))
	// O_NONBLOCK, because the file may have become a pipe since it was listed.
	file, err = root.OpenFile(name, os.O_RDONLY|unix.O_NONBLOCK, 0)
	s.verifyUnmodified(root, name)
	if err != nil {
		return nil, 0, wrapReadError(err)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, wrapReadError(errors.Join(err, file.Close()))
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.Join(newNotRegularError(), file.Close())
	}
	return file, int(info.Size()), nil
}

func newNotRegularError() error {
	return document.NewReadError(document.Unreadable, document.Start, "this is not a regular file")
}

func readText(file io.Reader, size int) (*document.Text, error) {
	var data strings.Builder
	data.Grow(size)
	if _, err := io.CopyN(&data, file, int64(size)); err != nil && !errors.Is(err, io.EOF) { // it may have shrunk
		return nil, wrapReadError(err)
	}
	return document.Decode(data.String()), nil
}

func (s *Snapshot) newTooLargeError(format document.Format) error {
	size := limits.FormatSize(parser.MaxBytes(format, s.Limits))
	return document.NewReadError(document.TooLarge, document.Start,
		"the file is larger than %s (limit: %s_bytes)", size, format)
}

func wrapReadError(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return document.NewReadError(document.Missing, document.Start, "the file does not exist")
	}
	return document.NewReadError(document.Unreadable, document.Start,
		"the file cannot be read: %v", paths.UnwrapPathError(err))
}
