package snapshot

import (
	"crypto/md5"  //nolint:gosec // third-party file formats record it
	"crypto/sha1" //nolint:gosec // git names its objects by it
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
)

// HashAlgorithms maps the name of each supported algorithm to its constructor.
var HashAlgorithms = map[string]func() hash.Hash{"md5": md5.New, "sha1": sha1.New, "sha256": sha256.New}

// HashOptions selects the algorithm and the input of a file's digest.
type HashOptions struct {
	Algorithm string
	// AsText first converts line endings to LF, and invalid UTF-8 to U+FFFD.
	AsText bool
	// AsBlob puts git's header before the content.
	AsBlob bool
}

type digestKey struct {
	realPath string
	HashOptions
}

// ComputeDigest returns a file's hash in hexadecimal. Bytes are streamed, and have no size limit.
func (s *Snapshot) ComputeDigest(entry Entry, options HashOptions) (string, error) {
	key := digestKey{entry.Real, options}
	digest, err := s.digests.Get(key, func() (string, error) { return s.hashFile(entry, options) })
	return recordRead(s, fmt.Sprint("digest", options), entry.Real, digest, func(current *Snapshot) string {
		reread, _ := current.hashFile(entry, options) // a file that cannot be read has no digest
		return reread
	}), err
}

// recordDigest adds the content of a file to the read set.
func (s *Snapshot) recordDigest(entry Entry) error {
	_, err := s.ComputeDigest(entry, HashOptions{Algorithm: "sha256"})
	return err
}

func (s *Snapshot) hashFile(entry Entry, options HashOptions) (string, error) {
	file, size, err := s.open(entry)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return s.hashContent(file, size, options)
}

func (s *Snapshot) hashContent(content io.Reader, size int, options HashOptions) (string, error) {
	if options.AsText {
		if size > s.Limits.TextBytes {
			return "", s.newTooLargeError(document.PlainText)
		}
		decoded, err := io.ReadAll(document.NewLossyUTF8Reader(content))
		if err != nil {
			return "", wrapReadError(err)
		}
		text := document.NormalizeNewlines(string(decoded))
		content, size = strings.NewReader(text), len(text)
	}
	digest := HashAlgorithms[options.Algorithm]()
	if options.AsBlob {
		fmt.Fprintf(digest, "blob %d\x00", size)
	}
	const maxBufferBytes = 256 << 10
	buffer := make([]byte, min(size+1, maxBufferBytes))
	if _, err := io.CopyBuffer(digest, io.LimitReader(content, int64(size)), buffer); err != nil {
		return "", wrapReadError(err)
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}
