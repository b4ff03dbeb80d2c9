package snapshot

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/workspace/gitignore"
)

// Redactor returns the redactor of a file, which is cached. It reads the file if that may contain secrets and no rule has.
func (s *Snapshot) Redactor(name string) *redact.File {
	text, key := s.CachedText(name), decodeKey{name, "redactor"}
	if file, isExternal := s.externalFiles[name]; isExternal {
		text = file.text
	}
	if text == nil {
		key.decoderName = "redactor of an unread file" // a later rule may still read it
	}
	redactor, _ := s.decoded.Get(key, func() (any, error) {
		format := parser.DetectFormat(name)
		if text == nil && (format != document.PlainText || s.isPrivate(name)) {
			text, _ = s.ReadTextUncached(s.Resolve(name), format) // an unreadable file has nothing to mask
		}
		return s.NewRedactor(text, name), nil
	})
	return redactor.(*redact.File)
}

// NewRedactor returns a redactor for text, which may be nil. names are the paths of its file; the first selects the syntax.
func (s *Snapshot) NewRedactor(text *document.Text, names ...string) *redact.File {
	source := redact.Source{
		Name: names[0], Content: textContent(text), IsPrivate: slices.ContainsFunc(names, s.isPrivate),
	}
	// Messages must name the workspace's files, and the ids in a pack's state, for an agent to act on them.
	isState := slices.ContainsFunc(s.StateDirs, func(stateDir string) bool {
		return paths.IsWithin(names[0], stateDir)
	})
	source.IsPublicValue = func(value string) bool {
		return isState || (!strings.ContainsAny(value, "\n\x00") && !path.IsAbs(value) && s.Resolve(value).Kind == File)
	}
	return redact.NewFile(source)
}

// isPrivate reports whether a path, or the target of its links, is a dotenv file or is ignored by git.
func (s *Snapshot) isPrivate(name string) bool {
	entry := s.Resolve(name)
	return slices.ContainsFunc([]string{entry.Path, entry.Real}, func(candidate string) bool {
		return redact.IsDotenv(candidate) || s.isGitIgnored(candidate)
	})
}

func (s *Snapshot) isGitIgnored(name string) bool {
	dir, absolute := s.Dir, s.AbsolutePath(name)
	relative, isInside := paths.Relative(dir, absolute)
	if !isInside {
		dir, relative = path.Split(absolute)
	}
	matcher, _ := s.decoded.Get(decodeKey{dir, "gitignore"}, func() (any, error) {
		return gitignore.New(path.Clean(dir)), nil
	})
	return matcher.(*gitignore.Matcher).IsIgnored(relative, false)
}
