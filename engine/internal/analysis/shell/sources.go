package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/gitignore"
)

// sourcesSpec describes the files that a formatter rewrites in a directory. Its lists are space-separated.
type sourcesSpec struct {
	Extensions     string `yaml:"extensions"`
	SkippedDirs    string `yaml:"skip"`
	SkipsGitignore bool   `yaml:"gitignore"`
}

// recordSources records a write to each file below dir that a formatter would rewrite.
func (s *scope) recordSources(spec *sourcesSpec, dir string, parsed *arguments) {
	absoluteDir := s.joinWorkingDir(dir)
	extensions, skippedDirs := strings.Fields(spec.Extensions), strings.Fields(spec.SkippedDirs)
	isExcluded := compileExclusions(parsed.optionValues(excludeOptions...))
	ignored := gitignore.New(paths.ResolveSymlinks(absoluteDir))
	matches := s.runSearch(absoluteDir, func(entry searchEntry) (isMatch, descend bool) {
		name, isDir := path.Base(entry.relativePath), entry.fileType.IsDir()
		switch {
		case entry.depth == 0:
			return false, true
		case isDir && slices.Contains(skippedDirs, name), !isDir && !slices.Contains(extensions, path.Ext(name)),
			isExcluded(path.Join(dir, entry.relativePath)),
			spec.SkipsGitignore && ignored.IsIgnored(entry.relativePath, isDir):
			return false, false
		default:
			return !isDir, isDir
		}
	})
	for _, match := range s.limitSearchChanges(matches) {
		s.record(Write, absoluteDir+"/"+match)
	}
}

// compileExclusions accepts both notations that formatters use: globs with commas, and a regular expression.
func compileExclusions(patterns []string) (isExcluded func(name string) bool) {
	var expressions []*regexp.Regexp
	for _, pattern := range patterns {
		if expression, err := regexp.Compile(pattern); err == nil && pattern != "" {
			expressions = append(expressions, expression)
		}
	}
	globs := strings.Split(strings.Join(patterns, ","), ",")
	return func(name string) bool {
		return slices.ContainsFunc(expressions, func(e *regexp.Regexp) bool { return e.MatchString("/" + name) }) ||
			slices.ContainsFunc(globs, func(glob string) bool {
				return glob != "" && doublestar.MatchUnvalidated("**/"+path.Clean(glob), name)
			})
	}
}
