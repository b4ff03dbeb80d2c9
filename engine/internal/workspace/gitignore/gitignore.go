// Package gitignore matches paths against git's ignore rules, without running git.
//
// It does not read the index, so a tracked file that matches a pattern counts as ignored,
// as with `git check-ignore --no-index`.
package gitignore

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	patterns "github.com/git-pkgs/gitignore"
)

// Rules is a serializable copy of a workspace's ignore rules.
type Rules struct {
	// Prefix is the workspace's path relative to the repository root, or ".".
	Prefix string `json:"prefix"`
	// Directories maps a path relative to the repository root to the rules that the directory defines.
	Directories map[string]DirectoryRules `json:"directories"`
}

// DirectoryRules contains the rules that one directory defines.
type DirectoryRules struct {
	// Patterns is in ascending order of precedence. At a repository root it starts with
	// the global excludes file and info/exclude.
	Patterns []string `json:"patterns,omitempty"`
	// IsRepository marks a repository root, below which the rules of parent directories do not apply.
	IsRepository bool `json:"is_repository,omitempty"`
	// IgnoreCase is the repository's core.ignoreCase.
	IgnoreCase bool `json:"ignore_case,omitempty"`
}

// Matcher reports whether paths are ignored. It is safe for concurrent use.
type Matcher struct {
	loadRules func(dir string) DirectoryRules

	mu     sync.Mutex
	rules  Rules
	scopes map[string]*scope
}

// scope contains the compiled rules that apply to the entries of a directory.
type scope struct {
	isIgnored  bool
	ignoreCase bool
	// ruleDirs lists the directories whose patterns apply, the outermost first.
	ruleDirs []string
	compiled *patterns.Matcher
}

// New returns a matcher for workspaceDir, an absolute path. It reads each ignore file on first use.
// Outside a repository, the .gitignore files in and below workspaceDir apply.
func New(workspaceDir string) *Matcher {
	return NewAt(findRepositoryRoot(workspaceDir), workspaceDir)
}

// NewAt is [New] without the search for the repository root: no rule above rootDir applies.
// rootDir must be workspaceDir or one of its ancestors.
func NewAt(rootDir, workspaceDir string) *Matcher {
	prefix, _ := filepath.Rel(rootDir, workspaceDir) // both paths are absolute
	return newMatcher(filepath.ToSlash(prefix), func(dir string) DirectoryRules {
		return readDirectoryRules(filepath.Join(rootDir, dir))
	})
}

// NewFromRules returns a matcher that applies rules and reads no file.
func NewFromRules(rules Rules) *Matcher {
	return newMatcher(rules.Prefix, func(dir string) DirectoryRules { return rules.Directories[dir] })
}

func newMatcher(prefix string, loadRules func(dir string) DirectoryRules) *Matcher {
	return &Matcher{
		loadRules: loadRules,
		rules:     Rules{Prefix: prefix, Directories: map[string]DirectoryRules{}},
		scopes:    map[string]*scope{},
	}
}

// IsIgnored reports whether name, a slash-separated path relative to the workspace, is ignored or is below an ignored
// directory. A symbolic link is not a directory. A path outside the repository is not ignored.
func (m *Matcher) IsIgnored(name string, isDir bool) bool {
	fullPath := path.Join(m.rules.Prefix, name)
	if path.IsAbs(name) || fullPath == "." || !filepath.IsLocal(fullPath) {
		return false
	}
	m.mu.Lock()
	parent := m.resolveScope(path.Dir(fullPath))
	m.mu.Unlock()
	return parent.matches(fullPath, isDir)
}

// Rules returns the rules that were loaded so far: those that apply to the paths passed to [Matcher.IsIgnored].
func (m *Matcher) Rules() Rules {
	m.mu.Lock()
	defer m.mu.Unlock()
	return Rules{Prefix: m.rules.Prefix, Directories: maps.Clone(m.rules.Directories)}
}

func (m *Matcher) resolveScope(dir string) *scope {
	if m.scopes[dir] == nil {
		m.scopes[dir] = m.buildScope(dir)
	}
	return m.scopes[dir]
}

func (m *Matcher) buildScope(dir string) *scope {
	parent := &scope{}
	if dir != "." {
		parent = m.resolveScope(path.Dir(dir))
	}
	if parent.matches(dir, true) {
		return &scope{isIgnored: true}
	}
	rules := m.loadRules(dir)
	if rules.IsRepository {
		parent = &scope{ignoreCase: rules.IgnoreCase}
	} else if len(rules.Patterns) == 0 {
		return parent
	}
	m.rules.Directories[dir] = rules
	result := &scope{
		ignoreCase: parent.ignoreCase,
		ruleDirs:   slices.Concat(parent.ruleDirs, []string{dir}),
		compiled:   patterns.New(""),
	}
	for _, ruleDir := range result.ruleDirs {
		text := strings.Join(m.rules.Directories[ruleDir].Patterns, "\n")
		if ruleDir == "." {
			ruleDir = ""
		}
		result.compiled.AddPatterns([]byte(result.foldCase(text)), result.foldCase(ruleDir))
	}
	return result
}

func (s *scope) matches(fullPath string, isDir bool) bool {
	return s.isIgnored || s.compiled != nil && s.compiled.MatchPath(s.foldCase(fullPath), isDir)
}

func (s *scope) foldCase(text string) string {
	if s.ignoreCase {
		return strings.ToLower(text)
	}
	return text
}
