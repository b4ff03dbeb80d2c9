package report

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
)

// GitHub identifies a line by a polynomial hash, modulo 2^64, of the UTF-16 code units from the line's start.
// Its upload-sarif action warns about any result that has a different value.
const (
	lineHashUnitCount = 100
	lineHashBase      = 37
	endOfFileUnit     = 0xFFFF
)

// hashFindingLines returns the hashes of the lines of each finding's file, up to the last line that has a finding.
// A file that cannot be read, or that is outside the workspace, has none.
func hashFindingLines(findings []*Finding) map[string][]string {
	lastLines := map[string]int{}
	for _, f := range findings {
		if !path.IsAbs(f.uploadPath()) {
			lastLines[f.Path] = max(lastLines[f.Path], f.Line, 1)
		}
	}
	hashesByPath := map[string][]string{}
	for name, lastLine := range lastLines {
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if file, err := os.Open(name); err == nil { //nolint:gosec // the check has reported on this file
			hashesByPath[name] = hashLines(file, lastLine)
			_ = file.Close()
		}
	}
	return hashesByPath
}

// hashLines returns "HASH:OCCURRENCE" for each of the first lineCount lines.
func hashLines(content io.Reader, lineCount int) (hashes []string) {
	units, lineStarts := readHashedUnits(content, lineCount)
	occurrences := map[uint64]int{}
	for _, start := range lineStarts {
		var hash uint64
		for _, unit := range units[start : start+lineHashUnitCount] {
			hash = hash*lineHashBase + uint64(unit)
		}
		occurrences[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, occurrences[hash]))
	}
	return hashes
}

// readHashedUnits returns the code units that the hashes of the first lineCount lines depend on, and the index of
// each line's start. It omits spaces and tabs, converts line endings to LF, and pads the end of the file.
func readHashedUnits(content io.Reader, lineCount int) (units []uint16, lineStarts []int) {
	// This decoder replaces invalid bytes as Node.js does, and keeps a byte order mark.
	reader := bufio.NewReader(unicode.UTF8.NewDecoder().Reader(content))
	lineStarts = []int{0}
	for previous := rune(0); ; {
		isLineComplete := len(units) >= lineStarts[len(lineStarts)-1]+lineHashUnitCount
		character, _, err := reader.ReadRune()
		if err != nil || (isLineComplete && len(lineStarts) == lineCount) {
			return append(append(units, endOfFileUnit), make([]uint16, lineHashUnitCount)...), lineStarts
		}
		switch {
		case character == ' ' || character == '\t' || (character == '\n' && previous == '\r'):
		case character == '\r' || character == '\n':
			units = append(units, '\n')
			if len(lineStarts) < lineCount {
				lineStarts = append(lineStarts, len(units))
			}
		case !isLineComplete: // no hash includes the rest of a long line
			units = utf16.AppendRune(units, character)
		}
		previous = character
	}
}
