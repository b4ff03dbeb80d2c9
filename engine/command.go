package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/command"
	"github.com/rulegate/evaluate/engine/request"
)

// Request calls a decision or an action.
// [request.Command] documents its fields.
type Request = request.Command

// Answer is the result of a decision or an action.
// [request.Answer] documents its fields.
type Answer = request.Answer

// Ask evaluates a decision, and returns its answer or refusal. An error means that there is neither, as for an invalid flag.
func (e *Engine) Ask(ctx context.Context, request Request) (Answer, error) {
	return e.runCommand(ctx, pack.Ask, request)
}

// Do runs an action under the workspace's lock, and returns its answer or refusal. Each commit
// is atomic, even if the process is killed. Only Do runs programs.
func (e *Engine) Do(ctx context.Context, request Request) (Answer, error) {
	return e.runCommand(ctx, pack.Do, request)
}

func (e *Engine) runCommand(ctx context.Context, verb pack.Verb, request Request) (_ Answer, err error) {
	defer recoverInto(&err)
	prepared, rootDir, err := e.prepareCommand(verb, request)
	if err != nil {
		return Answer{}, err
	}
	if request.ForbidsPrograms {
		canRunPrograms, err := prepared.CanRunPrograms()
		if err != nil {
			return Answer{}, err
		}
		if canRunPrograms {
			return Answer{}, fmt.Errorf("%s %w", request.Name, ErrProgramsForbidden)
		}
	}
	request.Root = rootDir
	prepared.WorkingDir = request.WorkingDir
	return prepared.Run(ctx, request)
}

// ErrProgramsForbidden is the error of a request that has ForbidsPrograms, and whose action can run programs.
var ErrProgramsForbidden = errors.New("can run programs, which this call does not allow")

// CanRunPrograms reports whether the policy of an action, "pack.name", has a runs rule.
func (e *Engine) CanRunPrograms(action string) (_ bool, err error) {
	defer recoverInto(&err)
	requested, err := command.Find(e.policies.Catalog, pack.Do, action)
	if err != nil {
		return false, err
	}
	return requested.CanRunPrograms()
}

// Command describes a decision or an action.
type Command struct {
	// Name is "pack.name".
	Name        string
	Description string
	// Flags is sorted by name.
	Flags []Flag
	// OneOf names flags of which exactly one is required, and AnyOf flags of which at least one is.
	OneOf, AnyOf []string
	// NeedsUser is set for a command that only the user may run, and no agent.
	NeedsUser bool
}

// Flag describes one input of a [Command].
type Flag struct {
	Name string
	// Type is text, integer, number, boolean, enum, path, pair, or content: a file, or "-" for standard input.
	Type        string
	Description string
	Required    bool
	Repeatable  bool
	// Default is "" if there is none.
	Default string
	// Values are those of an enum.
	Values []string
	// Minimum and Maximum limit a number. Each is nil if there is none.
	Minimum, Maximum *int
	// NeedsUser is set for a flag that only the user may pass, and no agent.
	NeedsUser bool
}

// Decisions returns what [Engine.Ask] takes, sorted by name.
func (e *Engine) Decisions() []Command { return e.describeCommands(pack.Ask) }

// Actions returns what [Engine.Do] takes, sorted by name.
func (e *Engine) Actions() []Command { return e.describeCommands(pack.Do) }

func (e *Engine) describeCommands(verb pack.Verb) (commands []Command) {
	for _, loaded := range e.policies.Catalog.Packs() {
		for _, name := range slices.Sorted(maps.Keys(loaded.Commands(verb))) {
			declared := loaded.Commands(verb)[name]
			described := Command{
				Name: loaded.Name + "." + name, Description: declared.Description, NeedsUser: declared.NeedsUser,
				OneOf: slices.Clone(declared.OneOf), AnyOf: slices.Clone(declared.AnyOf),
			}
			for _, flagName := range slices.Sorted(maps.Keys(declared.Flags)) {
				described.Flags = append(described.Flags, describeFlag(flagName, declared.Flags[flagName]))
			}
			commands = append(commands, described)
		}
	}
	return commands
}

func describeFlag(name string, flag pack.Flag) Flag {
	return Flag{
		Name: name, Type: string(flag.Type), Description: flag.Description, NeedsUser: flag.NeedsUser,
		Required: flag.Required, Repeatable: flag.Repeatable, Default: flag.Default, Values: slices.Clone(flag.Values),
		Minimum: cloneLimit(flag.Minimum), Maximum: cloneLimit(flag.Maximum),
	}
}

func cloneLimit(limit *int) *int {
	if limit == nil {
		return nil
	}
	return new(*limit)
}
