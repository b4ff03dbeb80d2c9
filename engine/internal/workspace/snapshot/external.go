package snapshot

import (
	"bytes"
	"io"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// ExternalFile is the content of a file that the user named, which may be outside the workspace.
type ExternalFile struct {
	text *document.Text
	// content is for the decoders of binary formats. It is nil if the file exceeds every size limit.
	content []byte
}

type externalEntry struct {
	ExternalFile
	err error
}

// ReadExternalFile reads a file for [Snapshot.AddExternalFile]. It reads one byte more than the largest
// size limit, so that [Snapshot.ReadText] detects a file that is too large.
func (s *Snapshot) ReadExternalFile(open func() (io.ReadCloser, error)) (ExternalFile, error) {
	file, err := open()
	if err != nil {
		return ExternalFile{}, wrapReadError(err)
	}
	defer file.Close()
	limit := parser.MaxBytesOfAnyFormat(s.Limits)
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return ExternalFile{}, wrapReadError(err)
	}
	if len(data) > limit {
		return ExternalFile{text: document.Decode(data)}, nil
	}
	return ExternalFile{document.Decode(data), data}, nil
}

// AddExternalFile makes file, or err, the result of reading name. It must be called before the snapshot is shared.
func (s *Snapshot) AddExternalFile(name string, file ExternalFile, err error) {
	s.externalFiles[name] = externalEntry{file, err}
}

// ComputeDigestByName is [Snapshot.ComputeDigest] for a name, which may be that of an external file.
func (s *Snapshot) ComputeDigestByName(name string, options HashOptions) (string, error) {
	file, ok := s.externalFiles[name]
	if !ok {
		return s.ComputeDigest(s.Resolve(name), options)
	}
	content, err := s.readExternalBytes(file)
	if err != nil {
		return "", err
	}
	return s.hashContent(bytes.NewReader(content), len(content), options)
}

// ReadBytesByName is [Snapshot.ReadBytes] for a name, which may be that of an external file.
func (s *Snapshot) ReadBytesByName(name string) ([]byte, error) {
	if file, ok := s.externalFiles[name]; ok {
		return s.readExternalBytes(file)
	}
	return s.ReadBytes(s.Resolve(name))
}

func (s *Snapshot) readExternalBytes(file externalEntry) ([]byte, error) {
	if file.err == nil && file.content == nil {
		return nil, s.newTooLargeError(document.PlainText)
	}
	return file.content, file.err
}
