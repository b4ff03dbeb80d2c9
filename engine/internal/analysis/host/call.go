package host

import (
	"path/filepath"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Call describes what a tool call would do, and which agent makes it.
type Call struct {
	Writes   []Write
	Commands []Command
	Role     string
	Subagent bool
	// MCP is set if the agent must call a pack's actions over MCP, and not through a shell.
	MCP bool
}

// Write is one path that a tool call would change.
type Write struct {
	// Path is the absolute path of the file that changes, with symbolic links resolved.
	Path string
	// UnresolvedPath differs from Path only if its last element is a symbolic link.
	UnresolvedPath string
	// Op and Intent are those of [shell.Change].
	Op, Intent shell.Op
}

// Command is one simple command of a shell script.
type Command struct {
	shell.Command
	// Verb and Name are set for "evaluate ask PACK.NAME" and "evaluate do PACK.NAME".
	Verb, Name string
}

// ParseCall returns what the event's tool would do. With an error, the call has the effects found before it.
func (e *Event) ParseCall(environment shell.Environment) (Call, error) {
	call := Call{Role: e.AgentType, Subagent: e.AgentID != ""}
	effects, err := e.analyzeToolInput(environment)
	seen := map[shell.Change]bool{}
	for _, change := range effects.Changes {
		if !seen[change] {
			seen[change] = true
			call.Writes = append(call.Writes, newWrite(change))
		}
	}
	for _, command := range effects.Commands {
		call.Commands = append(call.Commands, newCommand(command))
	}
	return call, err
}

func newWrite(change shell.Change) Write {
	dir, name := filepath.Split(change.Path)
	unresolvedPath := filepath.Join(paths.ResolveSymlinks(dir), name)
	write := Write{Path: unresolvedPath, UnresolvedPath: unresolvedPath, Op: change.Op, Intent: change.Intent}
	if change.Op != shell.Remove { // a removal applies to the link, not to its target
		write.Path = paths.ResolveSymlinks(unresolvedPath)
	}
	return write
}

// newCommand recognizes a call of a pack's decision or action, whose Dir is then its --root.
func newCommand(shellCommand shell.Command) Command {
	command := Command{Command: shellCommand}
	args := shellCommand.Argv[1:]
	if shellCommand.Program != "evaluate" || len(args) == 0 || (args[0] != "ask" && args[0] != "do") {
		return command
	}
	command.Verb = args[0]
	for i := 1; i < len(args); i++ {
		flag, value, hasValue := strings.Cut(args[i], "=")
		if !hasValue && (flag == "--root" || flag == "--policy" || flag == "--now") && i+1 < len(args) {
			i++
			value = args[i]
		}
		if flag == "--root" {
			command.Dir = paths.JoinUnlessAbsolute(shellCommand.Dir, value)
		} else if command.Name == "" && !strings.HasPrefix(flag, "-") {
			command.Name = args[i]
		}
	}
	return command
}
