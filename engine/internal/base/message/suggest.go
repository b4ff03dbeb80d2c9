package message

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// FindNearest returns the known name that name most likely misspells, or "" if none is close.
func FindNearest(name string, known []string) string {
	length := utf8.RuneCountInString(name)
	if length > maxValueLength {
		return ""
	}
	nearest, maxDistance := "", min(max(length/3, 2), length-1, 3)
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance <= maxDistance {
			nearest, maxDistance = candidate, distance-1
		}
	}
	return nearest
}

// NewUnknownNameError returns the error for a name that is not in known. kind is a noun, such as "option".
func NewUnknownNameError(kind, name string, known []string) error {
	return fmt.Errorf("unknown %s %s%s", kind, Quote(name), FormatSuggestion(name, known))
}

// FormatSuggestion returns the suffix of a message about an unknown name: the nearest known name, or all known names
// if there are few.
func FormatSuggestion(name string, known []string) string {
	const maxListedNames = 12
	if nearest := FindNearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) > 0 && len(known) <= maxListedNames {
		return "; use " + JoinOr(known)
	}
	return ""
}
