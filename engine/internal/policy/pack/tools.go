package pack

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// SelectorArgument is the argument that chooses among the commands of a [Tool].
const SelectorArgument = "action"

// Tool gives one command another name over MCP, or several commands one name.
type Tool struct {
	Description string   `yaml:"description"`
	Commands    []string `yaml:"commands"`
}

func (m *CommandManifest) checkTools() error {
	for _, name := range slices.Sorted(maps.Keys(m.Tools)) {
		commands := m.Tools[name].Commands
		for i, command := range commands {
			decision, isDecision := m.Decisions[command]
			action, isAction := m.Actions[command]
			_, decisionHasSelector := decision.Flags[SelectorArgument]
			_, actionHasSelector := action.Flags[SelectorArgument]
			switch {
			case !isDecision && !isAction:
				known := slices.AppendSeq(slices.Collect(maps.Keys(m.Decisions)), maps.Keys(m.Actions))
				slices.Sort(known)
				return fmt.Errorf("the tool %q names an %w", name, message.NewUnknownNameError("command", command, known))
			case isDecision && isAction:
				return fmt.Errorf("the tool %q names %q, which is both a decision and an action", name, command)
			case slices.Contains(commands[:i], command):
				return fmt.Errorf("the tool %q names %q twice", name, command)
			case len(commands) > 1 && (decisionHasSelector || actionHasSelector):
				return fmt.Errorf("the tool %q chooses a command by %q, which is also a flag of %q",
					name, SelectorArgument, command)
			}
		}
	}
	return nil
}
