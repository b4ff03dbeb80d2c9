// Package archive reads zip and tar.gz files in memory, and writes reproducible zips. It extracts nothing to disk.
package archive

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Contents lists the members of an archive, except directories.
type Contents struct {
	// Names is sorted and has no duplicates.
	Names []string
	// Texts has the content of the members that match the glob. Of two with the same name, the later wins.
	Texts map[string]string
}

type reader struct {
	Contents
	textGlob               string
	limits                 *limits.Limits
	memberCount, byteCount int
}

// Read lists an archive, whose format it detects from name, and keeps the text of the members that match textGlob,
// which must be valid. It reads every member to verify the checksums. Its error is a [*document.ReadError].
func Read(name string, file *io.SectionReader, textGlob string, lim *limits.Limits) (*Contents, error) {
	r := &reader{Texts: map[string]string{}, textGlob: textGlob, limits: lim}
	if file.Size() > int64(lim.ArchiveBytes) {
		return nil, r.newTooLargeError()
	}
	format, read := "zip", r.readZip
	if strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".tgz") {
		format, read = "tar.gz", r.readTarGzip
	}
	if err := read(file); err != nil {
		return nil, convertError(format, err)
	}
	slices.Sort(r.Names)
	r.Names = slices.Compact(r.Names)
	return &r.Contents, nil
}

func convertError(format string, err error) error {
	if readErr, ok := errors.AsType[*document.ReadError](err); ok {
		return readErr
	}
	return document.NewReadError(document.Unreadable, document.Start,
		"the %s archive is damaged: %s", format, formatCause(err))
}

func formatCause(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "it ends too soon"
	}
	return strings.TrimPrefix(err.Error(), "zip: ")
}

func (r *reader) readZip(file *io.SectionReader) error {
	zipReader, err := zip.NewReader(file, file.Size())
	if err != nil {
		return err
	}
	for _, member := range zipReader.File {
		content, err := member.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(r.addMember(member.Name, member.FileInfo().IsDir(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readTarGzip(file *io.SectionReader) error {
	gzipReader, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	// This limit covers headers and padding, which are not part of any member's size.
	stream := &io.LimitedReader{R: gzipReader, N: int64(r.limits.ArchiveBytes) + 1}
	if err = r.readTar(tar.NewReader(stream)); err == nil {
		_, err = io.Copy(io.Discard, stream) // the checksum is at the end
	}
	if stream.N == 0 {
		return r.newTooLargeError()
	}
	return err
}

func (r *reader) readTar(members *tar.Reader) error {
	for {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.addMember(header.Name, header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader, members)
		}
		if err != nil {
			return err
		}
	}
}

func (r *reader) addMember(name string, isSkipped bool, content io.Reader) error {
	r.memberCount++
	if r.memberCount > r.limits.ArchiveMembers {
		return document.NewReadError(document.TooLarge, document.Start,
			"the archive has more than %d members (limit: archive_members)", r.limits.ArchiveMembers)
	}
	if isSkipped {
		return nil
	}
	name = path.Clean(strings.ToValidUTF8(name, "\uFFFD"))
	r.Names = append(r.Names, name)
	content = io.LimitReader(content, int64(r.limits.ArchiveBytes-r.byteCount)+1)
	var size int64
	var err error
	if doublestar.MatchUnvalidated(r.textGlob, name) {
		var data []byte
		data, err = io.ReadAll(content)
		size = int64(len(data))
		r.Texts[name] = document.Decode(data).Content
	} else {
		size, err = io.Copy(io.Discard, content)
	}
	r.byteCount += int(size)
	if r.byteCount > r.limits.ArchiveBytes {
		return r.newTooLargeError()
	}
	return err
}

func (r *reader) newTooLargeError() error {
	return document.NewReadError(document.TooLarge, document.Start,
		"the archive holds more than %s (limit: archive_bytes)", limits.FormatSize(r.limits.ArchiveBytes))
}
