// Package ooxml reads the container format of xlsx and docx files: a zip of XML parts, linked by relationships. Every
// error is a [*document.ReadError].
package ooxml

import (
	"archive/zip"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// CompoundFileSignature starts the legacy binary Office formats, and every password-protected Office file.
const CompoundFileSignature = "\xd0\xcf\x11\xe0"

// Package is an open Office file. It is safe for concurrent use.
type Package struct {
	format string
	limits *limits.Limits
	// parts is keyed by lower-case name, because part names are case-insensitive.
	parts map[string]*zip.File
}

// Open reads the zip directory of file, without decompressing any part. format, such as "xlsx", appears in error
// messages.
func Open(format string, file *io.SectionReader, lim *limits.Limits) (*Package, error) {
	p := &Package{format: format, limits: lim, parts: map[string]*zip.File{}}
	if file.Size() > int64(lim.ArchiveBytes) {
		return nil, p.newTooLargeError()
	}
	directory, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, p.newNotZipError(file)
	}
	if len(directory.File) > lim.ArchiveMembers {
		return nil, document.NewReadError(document.TooLarge, document.Start,
			"the %s file has more than %d parts (limit: archive_members)", format, lim.ArchiveMembers)
	}
	remainingBytes := uint64(lim.ArchiveBytes) //nolint:gosec // a limit is positive
	for _, member := range directory.File {
		if member.UncompressedSize64 > remainingBytes { // archive/zip enforces each member's declared size
			return nil, p.newTooLargeError()
		}
		remainingBytes -= member.UncompressedSize64
		if member.FileInfo().IsDir() {
			continue
		}
		if p.Has(member.Name) {
			return nil, p.Damaged("it has two parts named %q", member.Name)
		}
		p.parts[NormalizePartName(member.Name)] = member
	}
	return p, nil
}

// NormalizePartName returns the form in which equivalent part names are equal.
func NormalizePartName(part string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(part, `\`, "/"), "/"))
}

// Has reports whether there is such a part.
func (p *Package) Has(part string) bool { return p.parts[NormalizePartName(part)] != nil }

// Size returns the uncompressed size of part, or 0 if it does not exist.
func (p *Package) Size(part string) int {
	if !p.Has(part) {
		return 0
	}
	return int(p.parts[NormalizePartName(part)].FileInfo().Size())
}

// Parts returns the names of all parts, sorted and in lower case.
func (p *Package) Parts() []string { return slices.Sorted(maps.Keys(p.parts)) }

// Read passes the content of part to consume, and then verifies its checksum.
func (p *Package) Read(part string, consume func(io.Reader) error) error {
	member := p.parts[NormalizePartName(part)]
	if member == nil {
		return p.Damaged("it lacks the part %q", part)
	}
	content, err := member.Open()
	if err == nil {
		defer content.Close()
		if err = consume(content); err == nil {
			_, err = io.Copy(io.Discard, content) //nolint:gosec // Open has bounded the sizes
		}
	}
	if _, isReadError := errors.AsType[*document.ReadError](err); err == nil || isReadError {
		return err
	}
	return p.Damaged("in the part %q, %s", part, formatCause(err))
}

// Damaged returns the error for a corrupt file.
func (p *Package) Damaged(format string, args ...any) error {
	return document.NewReadError(document.Unreadable, document.Start, "the "+p.format+" file is damaged: "+format, args...)
}

func (p *Package) newNotZipError(file *io.SectionReader) error {
	head := make([]byte, len(CompoundFileSignature))
	count, _ := file.ReadAt(head, 0) // count is less for a short file
	switch start := string(head[:count]); {
	case start == "":
		return p.Damaged("it is empty")
	case start == CompoundFileSignature:
		return document.NewReadError(document.Unreadable, document.Start,
			"the file has a password, or is in an older Office format; save it as plain %s", p.format)
	case strings.HasPrefix(start, "PK"):
		return p.Damaged("its zip directory is missing, as when a file is cut short")
	default:
		return document.NewReadError(document.Unreadable, document.Start,
			"the file is not in the %s format, whatever its name says", p.format)
	}
}

func (p *Package) newTooLargeError() error {
	return document.NewReadError(document.TooLarge, document.Start,
		"the %s file holds more than %s (limit: archive_bytes)", p.format, limits.FormatSize(p.limits.ArchiveBytes))
}
