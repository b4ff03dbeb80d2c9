package shell

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// The content of a file passes through pipes and redirects as unknown, then a marker that identifies the file.
// The file is read only if a patch tool receives it.
const (
	firstFileMarker = firstSearchMarker + maxSearches
	maxFileMarkers  = 1000
	// maxPatchBytes limits the content that one script reads.
	maxPatchBytes = 64 * limits.Mebibyte
)

// referToFiles returns the text that represents the concatenated content of the named files.
func (s *scope) referToFiles(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		if len(s.fileReferences) == maxFileMarkers {
			return unknown
		}
		text.WriteString(formatFileReference(len(s.fileReferences)))
		absolutePath := s.joinWorkingDir(name)
		reference := fileReference{path: absolutePath, writtenText: s.writtenTexts[path.Clean(absolutePath)]}
		s.fileReferences = append(s.fileReferences, reference)
	}
	return text.String()
}

func formatFileReference(index int) string {
	return unknown + string(rune(firstFileMarker+index)) //nolint:gosec // index is less than maxFileMarkers
}

type fileReference struct {
	path string
	// writtenText is what the script has redirected to the file before the reference, if anything.
	writtenText string
}

// readReferencedFiles replaces each reference in text with the file's content, where that is known.
func (s *scope) readReferencedFiles(text string) string {
	for index, reference := range slices.Backward(s.fileReferences) { // writtenText can contain earlier references
		before, after, isReferenced := strings.Cut(text, formatFileReference(index))
		if isReferenced {
			text = before + s.readFile(reference) + "\n" + after
		}
	}
	return text
}

func (s *scope) readFile(reference fileReference) string {
	if reference.writtenText != "" {
		return reference.writtenText
	}
	realPath := paths.ResolveSymlinks(reference.path)
	if _, err := s.environment.ReadDir(path.Dir(realPath)); err != nil { // the environment may be confined
		return unknown
	}
	info, err := os.Stat(realPath)
	if err != nil || !info.Mode().IsRegular() || s.patchByteCount+info.Size() > maxPatchBytes {
		return unknown
	}
	s.patchByteCount += info.Size()
	content, _ := os.ReadFile(realPath) //nolint:gosec // the patch tool cannot apply a file that is unreadable
	return string(content)
}
