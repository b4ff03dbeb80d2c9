// Package shell finds the commands that a script would run and the paths that they would change,
// without running the script.
package shell

import (
	"fmt"
	"io/fs"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Op is an operation on a path.
type Op string

// The operations.
const (
	Write  Op = "write"
	Remove Op = "remove"
	Mkdir  Op = "folder"
	// MaybeWrite is for a path that is only partly known, or that is an argument of a program with unknown effects.
	MaybeWrite Op = "maybe"
)

// Change is one path that a script would change.
type Change struct {
	// Path is absolute. It is not cleaned, because ".." after a symbolic link is relative to the link's target.
	Path string
	Op   Op
	// Intent is the operation that the program is known to apply. It differs from Op if only the path is uncertain.
	Intent Op
}

// Command is one simple command, without wrappers such as env and sudo.
type Command struct {
	Argv []string
	// Program is the base name of Argv[0]. Script is the base name of the file that an interpreter runs, or "".
	Program, Script string
	// Dir is the working directory.
	Dir string
}

// Effects lists what a script would do, in order.
type Effects struct {
	Changes  []Change
	Commands []Command
}

// Environment is the external state on which the effects of a script depend.
type Environment struct {
	// Variables contains the known environment variables. Any other is unknown, not empty.
	Variables map[string]string
	ReadDir   func(dir string) ([]fs.DirEntry, error)
	// Git may be nil, in which case the paths that "git clean" removes are unknown.
	Git Git
}

// Git answers read-only queries about the repository that contains dir.
type Git interface {
	// ListCleanable returns the paths, relative to dir, that "git clean" would remove.
	ListCleanable(dir string, options, pathspecs []string) []string
	IsRevision(dir, name string) bool
}

// Analyzer accumulates the effects of scripts that start in one directory.
type Analyzer struct {
	Effects
	// Err is the first error, after which Effects is incomplete.
	Err error

	environment                        Environment
	startDir                           string
	stepCount, listingCount, callDepth int

	// searches has a function for each search marker, which returns the matches.
	searches                            []func() []string
	searchEntryCount, searchChangeCount int
	grepByteCount, patchByteCount       int64

	// fileReferences has an item for each file marker.
	fileReferences []fileReference
	// writtenTexts contains the output that has been redirected to each path.
	writtenTexts map[string]string
}

const (
	// unknown represents text that only running the script would reveal. It is a private-use character.
	unknown = "\ue000"

	maxScriptBytes = 4 * limits.Mebibyte
	// maxSteps limits the number of statements and words, with loops unrolled.
	maxSteps = 200_000
	// maxCallDepth limits the nesting of commands that run commands.
	maxCallDepth = 50
)

// NewAnalyzer returns an analyzer for scripts that start in startDir, an absolute path.
func NewAnalyzer(environment Environment, startDir string) *Analyzer {
	return &Analyzer{environment: environment, startDir: startDir, writtenTexts: map[string]string{}}
}

// AnalyzeScript adds the effects of a Bash script.
func (a *Analyzer) AnalyzeScript(text string) { a.newScope().evalScript(text, unknown) }

// AnalyzeArgv adds the effects of one command whose words no shell expands.
func (a *Analyzer) AnalyzeArgv(argv []string) { a.newScope().evalCommand(argv, unknown) }

// AddChange adds a change to name, which may be relative to the start directory. It ignores an empty name.
func (a *Analyzer) AddChange(op Op, name string) { a.newScope().record(op, name) }

func (a *Analyzer) setError(err error) {
	if a.Err == nil {
		a.Err = err
	}
}

// consumeSteps counts steps against maxSteps, and reports whether the analysis may continue.
func (a *Analyzer) consumeSteps(count int) bool {
	a.stepCount += count
	if a.stepCount > maxSteps {
		a.setError(fmt.Errorf("the command has more than %d statements and words", maxSteps))
	}
	return a.Err == nil
}
