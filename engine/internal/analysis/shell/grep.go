package shell

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// maxGrepBytes limits the content that the searches of one script read.
const maxGrepBytes = 64 * limits.Mebibyte

// predictGrepOutput is for grep and rg.
func (s *scope) predictGrepOutput(program string, args []string, stdin string) string {
	parsed := parseArgs(args, "e f m A B C g t regexp file glob type include exclude exclude-dir")
	patterns, searchPaths := []string{parsed.operandAt(0)}, parsed.operandsFrom(1)
	if parsed.hasOption("e", "f", "regexp", "file") {
		patterns, searchPaths = parsed.optionValues("e", "regexp"), parsed.operands
	}
	if len(searchPaths) == 0 && strings.Contains(stdin, "/"+unknown) { // it filters the output of find
		return removeSearchMarkers(stdin)
	}
	isRecursive := program == "rg" || parsed.hasOption("r", "R", "recursive")
	if len(searchPaths) == 0 && isRecursive {
		searchPaths = []string{"."}
	}
	if len(searchPaths) == 0 || !parsed.hasOption("l", "files-with-matches") {
		return unknown
	}
	var results []string
	for _, name := range searchPaths {
		if s.isDir(name) {
			name = s.addSearch(name, s.newGrepFilter(program, parsed, patterns))
		}
		results = append(results, name)
	}
	return joinLines(results)
}

func (a *Analyzer) newGrepFilter(program string, parsed *arguments, patterns []string) searchFilter {
	compile := sync.OnceValue(func() *regexp.Regexp { return compileGrepPatterns(program, parsed, patterns) })
	return func(entry searchEntry) (isMatch, descend bool) {
		expression := compile()
		if expression == nil || (entry.depth > 0 && !isSearchedByGrep(program, parsed, entry)) {
			return false, false
		}
		if !entry.fileType.IsRegular() {
			return false, true
		}
		info, err := os.Stat(entry.absolutePath)
		if err != nil || a.grepByteCount+info.Size() > maxGrepBytes {
			return false, false
		}
		a.grepByteCount += info.Size()
		content, _ := os.ReadFile(entry.absolutePath) // an unreadable file has no match
		return expression.Match(content), false
	}
}

// isSearchedByGrep applies the options that select files and directories by name.
func isSearchedByGrep(program string, parsed *arguments, entry searchEntry) bool {
	name := path.Base(entry.relativePath)
	matchesName := func(glob string) bool {
		isMatch, _ := path.Match(glob, name) // an invalid glob matches nothing
		return isMatch
	}
	if program == "rg" && strings.HasPrefix(name, ".") && !parsed.hasOption("hidden", ".") {
		return false
	}
	if entry.fileType.IsDir() {
		return !slices.ContainsFunc(parsed.optionValues("exclude-dir"), matchesName)
	}
	includes := parsed.optionValues("include", "g", "glob")
	isIncluded := len(includes) == 0 || slices.ContainsFunc(includes, matchesName)
	return isIncluded && !slices.ContainsFunc(parsed.optionValues("exclude"), matchesName)
}

// basicToExtended converts the syntax of a POSIX basic regular expression to that of an extended one.
var basicToExtended = strings.NewReplacer(
	`\\`, `\\`, `\(`, `(`, `\)`, `)`, `\{`, `{`, `\}`, `}`, `\|`, `|`, `\+`, `+`, `\?`, `?`,
	`(`, `\(`, `)`, `\)`, `{`, `\{`, `}`, `\}`, `|`, `\|`, `+`, `\+`, `?`, `\?`,
)

// compileGrepPatterns returns nil if it is not known which files match.
func compileGrepPatterns(program string, parsed *arguments, patterns []string) *regexp.Regexp {
	var alternatives []string
	for _, text := range patterns {
		switch {
		case parsed.hasOption("F", "fixed-strings"):
			text = regexp.QuoteMeta(text)
		case program == "grep" && !parsed.hasOption("E", "P", "extended-regexp", "perl-regexp"):
			text = basicToExtended.Replace(text)
		}
		alternatives = append(alternatives, text)
	}
	source := "(?m:" + strings.Join(alternatives, "|") + ")"
	if parsed.hasOption("w", "word-regexp") {
		source = `\b` + source + `\b`
	}
	if parsed.hasOption("i", "ignore-case") {
		source = "(?i)" + source
	}
	if strings.Contains(source, unknown) || parsed.hasOption("f", "t", "v", "x", "file", "type", "invert-match") {
		return nil
	}
	expression, _ := regexp.Compile(source) // nil for syntax that Go lacks
	return expression
}
