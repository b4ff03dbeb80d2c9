package shell

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// The results of find and "grep -l" pass through pipes and variables as one word for each starting directory:
// DIR/, then unknown, then a marker that identifies the search. The directory is traversed only if a program is known
// to change that word, so a search that only prints costs nothing.
const (
	// firstSearchMarker is the start of a private-use plane.
	firstSearchMarker = 0xF0000
	maxSearches       = 1000
	// The limits of one script. Beyond them, the results of a search are only partly known.
	maxSearchEntries = 100_000
	maxSearchChanges = 2000
)

// searchEntry is a file or a directory that a search visits.
type searchEntry struct {
	// relativePath is relative to the starting directory, which is "." itself.
	relativePath string
	absolutePath string
	fileType     fs.FileMode
	depth        int
}

// searchFilter reports whether entry is known to be a result, and whether the search descends into it.
type searchFilter func(entry searchEntry) (isMatch, descend bool)

// addSearch returns the word that represents the entries at and below dir that match filter.
func (s *scope) addSearch(dir string, filter searchFilter) string {
	word := dir + "/" + unknown
	if len(s.searches) == maxSearches {
		return word
	}
	marker := rune(firstSearchMarker + len(s.searches)) //nolint:gosec // the number of searches is limited by the size of the script
	absoluteDir := s.joinWorkingDir(dir)
	s.searches = append(s.searches, sync.OnceValue(func() []string { return s.runSearch(absoluteDir, filter) }))
	return word + string(marker)
}

// runSearch returns the relative paths of the matches, breadth first.
// It does not descend into the directories of git and of installed dependencies.
func (a *Analyzer) runSearch(absoluteDir string, filter searchFilter) (matches []string) {
	queue := []searchEntry{{relativePath: ".", absolutePath: absoluteDir, fileType: fs.ModeDir}}
	for ; len(queue) > 0; queue = queue[1:] {
		entry := queue[0]
		isMatch, descend := filter(entry)
		if isMatch {
			matches = append(matches, entry.relativePath)
		}
		isSkipped := slices.Contains([]string{".git", ".venv", "node_modules"}, path.Base(entry.relativePath))
		if !descend || !entry.fileType.IsDir() || isSkipped || a.searchEntryCount > maxSearchEntries {
			continue
		}
		children, _ := a.environment.ReadDir(entry.absolutePath) // the search cannot list it either
		a.searchEntryCount += len(children)
		for _, child := range children {
			queue = append(queue, searchEntry{
				relativePath: path.Join(entry.relativePath, child.Name()),
				absolutePath: entry.absolutePath + "/" + child.Name(),
				fileType:     child.Type(),
				depth:        entry.depth + 1,
			})
		}
	}
	return matches
}

// appendSearchChanges adds change once for each result of the search that its path refers to, if any.
func (s *scope) appendSearchChanges(change Change) {
	for index, listMatches := range s.searches {
		placeholder := unknown + string(rune(firstSearchMarker+index))
		if !strings.Contains(change.Path, placeholder) {
			continue
		}
		for _, match := range s.limitSearchChanges(listMatches()) {
			s.appendChange(Change{strings.ReplaceAll(change.Path, placeholder, match), change.Op, change.Intent})
		}
	}
}

// limitSearchChanges returns as many of matches as maxSearchChanges still allows.
func (a *Analyzer) limitSearchChanges(matches []string) []string {
	matches = matches[:min(len(matches), maxSearchChanges-a.searchChangeCount)]
	a.searchChangeCount += len(matches)
	return matches
}

// removeSearchMarkers turns the results of every search and the content of every file in text into plain unknown text.
func removeSearchMarkers(text string) string {
	if !strings.Contains(text, unknown) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r >= firstSearchMarker && r < firstFileMarker+maxFileMarkers {
			return -1
		}
		return r
	}, text)
}
