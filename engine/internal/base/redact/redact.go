// Package redact keeps a file's secrets out of the lines and messages that a report shows.
// What counts as a secret is in library/core/secrets.yaml.
package redact

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// maxLineBytes is the length at which [File.Line] truncates a line.
const maxLineBytes = 2000

// Source is a file to redact.
type Source struct {
	// Name selects the syntax, by its extension.
	Name string
	// Content has LF line endings.
	Content string
	// IsPrivate is true if no line may be quoted, and every value is secret.
	IsPrivate bool
	// IsPublicValue, if set, exempts values of a private file from masking in messages. Credentials are never exempt.
	IsPublicValue func(value string) bool
}

// File is a source with an index of its secrets, which is built on first use. It is safe for concurrent use.
type File struct {
	source Source

	indexOnce  sync.Once
	lineStarts []int
	// secrets is sorted by offset.
	secrets []secret
	// values has each spelling of each secret, sorted. isCredential has the same strings as keys.
	values       []string
	isCredential map[string]bool
}

// secret is the part of a span that is on one line.
type secret struct {
	span
	line, column int
}

// NewFile returns the redactor of source.
func NewFile(source Source) *File { return &File{source: source} }

// IsPrivate reports whether the file is never quoted.
func (f *File) IsPrivate() bool { return f.source.IsPrivate }

// Merge returns a redactor that masks the secrets of all files in a message. It has no lines, unless there is only one file.
func Merge(files []*File) *File {
	if len(files) == 1 {
		return files[0]
	}
	return mergeValues(files, func(file *File, value string) bool { return !file.isExempt(value, file.isCredential[value]) })
}

// MergeCredentials is [Merge] without the values that are secret only because git ignores their file.
func MergeCredentials(files []*File) *File {
	return mergeValues(
		files,
		func(file *File, value string) bool { return file.isCredential[value] || IsDotenv(file.source.Name) },
	)
}

func mergeValues(files []*File, isIncluded func(file *File, value string) bool) *File {
	merged := &File{isCredential: map[string]bool{}}
	merged.indexOnce.Do(func() {
		for _, file := range files {
			file.indexOnce.Do(file.buildIndex)
			for _, value := range file.values {
				if isIncluded(file, value) {
					merged.addSpelling(value, file.isCredential[value])
				}
			}
		}
		slices.Sort(merged.values)
	})
	return merged
}

func (f *File) buildIndex() {
	content := f.source.Content
	f.lineStarts, f.isCredential = []int{0}, map[string]bool{}
	for line := range strings.Lines(content) {
		f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(line))
	}
	for _, whole := range findSecrets(f.source.Name, content, f.source.IsPrivate) {
		start := whole.start
		for part := range strings.Lines(content[whole.start:whole.end]) {
			if value := strings.TrimSpace(part); value != "" {
				valueStart := start + strings.Index(part, value)
				f.secrets = append(f.secrets, secret{span: span{valueStart, valueStart + len(value), whole.isCredential}})
				f.addValue(value, whole.isCredential)
			}
			start += len(part)
		}
	}
	slices.Sort(f.values)
	slices.SortFunc(f.secrets, func(a, b secret) int { return cmp.Compare(a.start, b.start) })
	f.locateSecrets()
}

func (f *File) locateSecrets() {
	line, column, offset := 1, 1, 0
	for i := range f.secrets {
		current := &f.secrets[i]
		for ; f.lineStarts[line] <= current.start; line++ {
			column, offset = 1, f.lineStarts[line]
		}
		column += utf8.RuneCountInString(f.source.Content[offset:current.start])
		current.line, current.column, offset = line, column, current.start
	}
}

// searchSecrets returns the index of the first secret at or after a position.
func (f *File) searchSecrets(line, column int) int {
	return sort.Search(len(f.secrets), func(i int) bool {
		return f.secrets[i].line > line || (f.secrets[i].line == line && f.secrets[i].column >= column)
	})
}

// Line returns a copy of the start of a line, or "" if there is no such line or the file is private.
// Each character of a secret is replaced by one asterisk, so columns stay valid.
func (f *File) Line(number int) string {
	if f.source.IsPrivate {
		return ""
	}
	f.indexOnce.Do(f.buildIndex)
	if number < 1 || number >= len(f.lineStarts) {
		return ""
	}
	content, offset := f.source.Content, f.lineStarts[number-1]
	end := min(f.lineStarts[number], offset+maxLineBytes)
	var masked strings.Builder
	for _, current := range f.secrets[f.searchSecrets(number, 1):] {
		if current.start >= end {
			break
		}
		start, stop := max(current.start, offset), min(current.end, end)
		if start < stop {
			masked.WriteString(content[offset:start])
			masked.WriteString(strings.Repeat("*", utf8.RuneCountInString(content[start:stop])))
			offset = stop
		}
	}
	masked.WriteString(content[offset:end])
	return strings.ToValidUTF8(strings.TrimSuffix(masked.String(), "\n"), "")
}
