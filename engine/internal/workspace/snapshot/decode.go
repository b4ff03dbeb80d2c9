package snapshot

import (
	"bytes"
	"io"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/archive"
)

type decodeKey struct {
	name, decoderName string
}

// Decode returns the result of read, a decoder of a binary format, for the file name.
// It caches that result under name and decoderName.
func Decode[T any](
	s *Snapshot, name, decoderName string, read func(*io.SectionReader, *limits.Limits) (T, error),
) (T, error) {
	value, err := s.decoded.Get(decodeKey{name, decoderName}, func() (any, error) {
		if file, ok := s.externalFiles[name]; ok {
			content, err := s.readExternalBytes(file)
			if err != nil {
				return nil, err
			}
			return read(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), s.Limits)
		}
		entry := s.Resolve(name)
		if s.reads != nil {
			_ = s.recordDigest(entry) // s.open reports the error
		}
		file, size, err := s.open(entry)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return read(io.NewSectionReader(file, 0, int64(size)), s.Limits)
	})
	result, _ := value.(T) // the zero value, if the file did not open
	return result, err
}

// ReadArchive lists an archive, with the text of the members that match memberGlob, which must be valid.
// Its error is a [*document.ReadError].
func (s *Snapshot) ReadArchive(name, memberGlob string) (*archive.Contents, error) {
	readArchive := func(file *io.SectionReader, sizeLimits *limits.Limits) (*archive.Contents, error) {
		return archive.Read(name, file, memberGlob, sizeLimits)
	}
	return Decode(s, name, "archive "+memberGlob, readArchive)
}
