package pep508

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Requirement is one dependency. Its name and extras are normalized; its URL and marker are verbatim, or "".
type Requirement struct {
	Name               string
	Extras, Specifiers []string
	URL, Marker        string
}

const (
	identifier = `[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?`
	// The names with dots, and python_implementation, are older spellings that installers still accept.
	markerOperand = `(?:"[^"]*"|'[^']*'|\b(?:python_version|python_full_version|os[._]name|sys[._]platform|` +
		`platform_(?:release|system)|platform[._](?:version|machine|python_implementation)|python_implementation|` +
		`implementation_(?:name|version)|extras?|dependency_groups)\b)`
	markerTerm = `[( \t]*` + markerOperand + `[ \t]*(?:===|[=!~<>]=|[<>]|\bin\b|\bnot[ \t]+in\b)[ \t]*` + markerOperand + `[) \t]*`
)

var (
	requirementPattern = compileLazily(`^[ \t]*(` + identifier + `)[ \t]*` +
		`(?:\[[ \t]*(` + identifier + `(?:[ \t]*,[ \t]*` + identifier + `)*)?[ \t]*\])?[ \t]*` +
		`(?:@[ \t]*(\S+)(?:[ \t]+|$)|\([ \t]*([=!~<>][^;()\n]*)?\)[ \t]*|([=!~<>][^;()\n]*))?` +
		`(?:;(` + markerTerm + `(?:\b(?:and|or)\b` + markerTerm + `)*))?$`)
	quotedPattern = compileLazily(`"[^"]*"|'[^']*'`)
)

func compileLazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Parse parses a requirement.
func Parse(text string) (parsed Requirement, valid bool) {
	match := requirementPattern().FindStringSubmatch(text)
	if match == nil {
		return Requirement{}, false
	}
	name, extras, url, specifiers, marker := match[1], match[2], match[3], match[4]+match[5], match[6]
	parsed = Requirement{Name: normalizeName(name), URL: url, Marker: strings.TrimSpace(marker)}
	for extra := range strings.FieldsSeq(strings.ReplaceAll(extras, ",", " ")) {
		parsed.Extras = append(parsed.Extras, normalizeName(extra))
	}
	slices.Sort(parsed.Extras)
	parsed.Specifiers, valid = ParseSpecifiers(specifiers)
	return parsed, valid && isBalanced(quotedPattern().ReplaceAllString(marker, ""))
}

func normalizeName(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(name, isSeparator), "-"))
}

func isBalanced(text string) bool {
	depth := 0
	for _, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
			if depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}
