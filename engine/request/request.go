// Package request defines the arguments and results of the methods of engine.Engine, and documents their fields.
package request

import (
	"encoding/json"
	"io"
	"time"
)

// Check says what to check. Its zero value checks the current directory with every pack.
type Check struct {
	// Paths select subjects: a directory selects those inside it, and a file the one that contains it.
	Paths []string
	// Root is the workspace, outside which nothing is read. By default it is the nearest directory at or above the
	// first path with .evaluate.yaml, or with .git; else the pack's project that contains the path; else the
	// current directory, if it contains the path; else the path's own directory.
	Root string
	// Packs limits the check to these packs.
	Packs []string
	// Gates limits the check to these gates, each written as "pack/gate".
	Gates []string
	// Skip contains globs of rules, gates or packs whose findings are waived.
	Skip []string
	// Exclude contains files that are not inputs, such as the one that the report will be written to.
	Exclude []string
	// Baseline is a file of accepted findings, which are waived. It replaces the one that .evaluate.yaml names.
	Baseline string
	// WriteBaseline is a file to record the findings in, as a baseline. It is the one thing that a check can change.
	// Its entries for the paths and rules that the check does not cover are kept.
	WriteBaseline string
	// Reference is a git revision for rules to compare the workspace with. It filters nothing.
	Reference string
	// Strict makes warnings fail their gates.
	Strict bool
	// Diagrams adds the packs' diagrams of their subjects to the report. Only the HTML format draws them.
	Diagrams bool
	// Combine gives plain Rego one input, a list of {path, contents} for the documents of all files.
	Combine bool
	// Stdin is the content of the path "-", for plain Rego. It is YAML or JSON, unless StdinName has another extension.
	Stdin io.Reader
	// StdinName is the path of Stdin in findings.
	StdinName string
	// Progress, if set, is called after each subject, by one goroutine at a time. The total can grow.
	Progress func(done, total int)
}

// Command calls a decision or an action.
type Command struct {
	// Name is "pack.name".
	Name string
	// Root is the directory that the command runs in. By default it is the pack's nearest project at or above the
	// current directory. Without one, it is the current directory for a pack whose actions start projects, and
	// else the workspace.
	Root string
	// WorkingDir, if set, is an absolute path that replaces the current directory: for the default Root, and for flags.
	WorkingDir string
	// Flags contains the values of the command's flags, as command-line strings.
	Flags map[string][]string
	// Now is the time that the policy sees. By default it is the current time.
	Now time.Time
	// Stdin is what a content flag reads when its value is "-".
	Stdin io.Reader
	// Files contains contents by name. A content flag whose value is such a name reads that instead of a file.
	Files map[string][]byte
	// Confined rejects a path flag that resolves outside the workspace.
	Confined bool
	// ForbidsPrograms rejects an action that can run programs.
	ForbidsPrograms bool
	// DryRun makes an action answer with the effects and runs of its first round, and apply none.
	DryRun bool
}

// Answer is the result of a decision or an action.
type Answer struct {
	// JSON is one object. In a refusal it has "error", a code, and "message".
	JSON json.RawMessage
	// Failed is set for a refusal, which has changed nothing, and for an answer that reports a failure.
	Failed bool
}

// Hook contains one event of an agent's host.
type Hook struct {
	// Event supplies the JSON that the host sent.
	Event io.Reader
	// Host is "claude" or "codex". By default it is detected from the event.
	Host string
	// Role is the agent's, for the guards. By default it is the event's agent_type.
	Role string
	// Packs limits the guards, and the check at a stop, to these packs.
	Packs []string
	// MCP tells the guards that the agent has the packs' actions as MCP tools.
	MCP bool
}

// Test says how to run the tests of policies.
type Test struct {
	// Run is a regular expression for the names of the tests to run. By default all run.
	Run string
	// Update rewrites the expected result of each golden case.
	Update bool
	// Coverage adds the lines that no test reaches, and the rules that lack a test in which they do or do not fire.
	Coverage bool
	// Strict fails the run if there is such a rule.
	Strict bool
	// Verbose lists the tests that pass too.
	Verbose bool
}
