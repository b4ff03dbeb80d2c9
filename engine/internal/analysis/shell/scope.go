package shell

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// scope is the state of one shell process. The analysis takes every branch of a script, in source order.
//
// The eval methods take the standard input of a command and return its standard output, as far as those are known.
type scope struct {
	*Analyzer
	workingDir string
	// dirStack is the stack of pushd and popd.
	dirStack  []string
	variables map[string]string
}

func (a *Analyzer) newScope() *scope {
	s := &scope{Analyzer: a, workingDir: a.startDir, variables: map[string]string{}}
	maps.Copy(s.variables, a.environment.Variables)
	return s
}

func (s *scope) newSubshell() *scope {
	s.consumeSteps(len(s.variables) / 10)
	return &scope{Analyzer: s.Analyzer, workingDir: s.workingDir, variables: maps.Clone(s.variables)}
}

// newSubshellIn returns a subshell in dir, or in the working directory if dir is "".
func (s *scope) newSubshellIn(dir string) *scope {
	subshell := s.newSubshell()
	if dir != "" {
		subshell.changeDir(dir)
	}
	return subshell
}

func (s *scope) changeDir(dir string) {
	if dir == "-" {
		dir = s.lookupVariable("OLDPWD")
	}
	s.variables["OLDPWD"] = s.workingDir
	s.workingDir = limitLength(path.Clean(s.joinWorkingDir(removeSearchMarkers(dir))))
}

// joinWorkingDir returns an absolute path for name, or a path that starts with unknown text.
func (s *scope) joinWorkingDir(name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, unknown) {
		return name
	}
	return s.workingDir + "/" + name
}

func (s *scope) isDir(name string) bool {
	info, err := os.Stat(s.joinWorkingDir(name))
	return err == nil && info.IsDir()
}

// record adds a change for each of names that is not empty.
func (s *scope) record(op Op, names ...string) { s.recordWithIntent(op, op, names...) }

func (s *scope) recordWithIntent(op, intent Op, names ...string) {
	for _, name := range names {
		if name == "" {
			continue
		}
		change := Change{Path: s.joinWorkingDir(name), Op: op, Intent: intent}
		s.appendChange(change)
		if intent != MaybeWrite {
			s.appendSearchChanges(change)
		}
	}
}

// appendChange adds change, as a MaybeWrite if an entire element of its path is unknown.
func (s *scope) appendChange(change Change) {
	change.Path = removeSearchMarkers(change.Path)
	if slices.Contains(strings.Split(change.Path, "/"), unknown) {
		change.Op = MaybeWrite
	}
	if !path.IsAbs(change.Path) { // an unknown leading directory is usually the project directory
		_, rest, _ := strings.Cut(change.Path, "/")
		if rest == "" {
			return
		}
		change.Path, change.Op = s.startDir+"/"+rest, MaybeWrite
	}
	change.Path = formatWord(change.Path)
	s.Changes = append(s.Changes, change)
}

// formatWord replaces unknown text with "*".
func formatWord(word string) string {
	return strings.ReplaceAll(removeSearchMarkers(word), unknown, "*")
}
