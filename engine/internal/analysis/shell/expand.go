package shell

import (
	"io"
	"io/fs"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// expandWords expands words to arguments. A word that cannot be expanded is unknown.
func (s *scope) expandWords(words []*syntax.Word, expandGlobs bool) (args []string) {
	config := s.newExpandConfig()
	if expandGlobs {
		config.ReadDir2 = s.readDirForGlob
	}
	for _, word := range words {
		fields, err := expand.Fields(config, word)
		if err != nil {
			fields = []string{unknown}
		}
		if !s.consumeSteps(len(fields)) {
			return nil
		}
		args = append(args, fields...)
	}
	return args
}

func (s *scope) expandLiteral(word *syntax.Word) string {
	text, err := expand.Literal(s.newExpandConfig(), word)
	if err != nil {
		return unknown
	}
	return text
}

func (s *scope) expandHereDocument(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	delimiter := redirect.Word.Lit()
	if delimiter == "" || strings.Contains(delimiter, `\`) { // a quoted delimiter disables expansion
		return redirect.Hdoc.Lit()
	}
	text, err := expand.Document(s.newExpandConfig(), redirect.Hdoc)
	if err != nil {
		return unknown
	}
	return text
}

func (s *scope) newExpandConfig() *expand.Config {
	return &expand.Config{
		Env: expand.FuncEnviron(s.lookupVariable),
		CmdSubst: func(output io.Writer, substitution *syntax.CmdSubst) error {
			_, err := io.WriteString(output, s.newSubshell().evalStatements(substitution.Stmts, unknown))
			return err
		},
		ProcSubst: func(substitution *syntax.ProcSubst) (string, error) {
			s.newSubshell().evalStatements(substitution.Stmts, unknown)
			return "/dev/fd/63", nil
		},
	}
}

func (s *scope) lookupVariable(name string) string {
	if name == "PWD" {
		return s.workingDir
	}
	value, isKnown := s.variables[name]
	if (isKnown || name == "IFS") && s.consumeSteps(len(value)/1000) {
		return value
	}
	return unknown
}

// readDirForGlob limits the number of listings, so a glob that would traverse a large tree stays unexpanded.
func (s *scope) readDirForGlob(dir string) ([]fs.DirEntry, error) {
	const maxListings = 2000
	s.listingCount++
	if s.listingCount > maxListings {
		return nil, fs.ErrNotExist
	}
	entries, err := s.environment.ReadDir(dir)
	if err != nil {
		return nil, fs.ErrNotExist
	}
	return entries, nil
}

// limitLength replaces a long value with unknown, so that repeated doubling cannot exhaust the memory.
func limitLength(value string) string {
	const maxValueBytes = 64 << 10
	if len(value) > maxValueBytes {
		return unknown
	}
	return value
}
