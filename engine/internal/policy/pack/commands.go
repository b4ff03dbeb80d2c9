package pack

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// CommandManifest is the part of a pack.yaml that declares commands.
type CommandManifest struct {
	Decisions map[string]Command `yaml:"decisions"`
	Actions   map[string]Command `yaml:"actions"`
	Tools     map[string]Tool    `yaml:"tools"`
}

// isCommandKey reports whether a top-level key of a pack.yaml belongs to [CommandManifest].
func isCommandKey(key string) bool { return key == "decisions" || key == "actions" || key == "tools" }

// CommandManifest returns the pack's command declarations.
func (p *Pack) CommandManifest() *CommandManifest {
	commands, _ := p.loadCommands() // an error would have failed the pack's validation
	return commands
}

// Verb is the subcommand that runs a pack's command.
type Verb string

// The verbs of decisions and of actions.
const (
	Ask Verb = "ask"
	Do  Verb = "do"
)

var verbs = []Verb{Ask, Do}

// Noun returns the term for the verb's commands.
func (v Verb) Noun() string { return map[Verb]string{Ask: "decision", Do: "action"}[v] }

// Other returns the other verb.
func (v Verb) Other() Verb { return map[Verb]Verb{Ask: Do, Do: Ask}[v] }

// Commands returns the decisions or the actions.
func (p *Pack) Commands(verb Verb) map[string]Command {
	if verb == Do {
		return p.CommandManifest().Actions
	}
	return p.CommandManifest().Decisions
}

// Command declares a decision or an action.
type Command struct {
	Description string          `yaml:"description"`
	Flags       map[string]Flag `yaml:"flags"`
	// OneOf names flags of which exactly one is required.
	OneOf []string `yaml:"one_of"`
	// AnyOf names flags of which at least one is required.
	AnyOf []string `yaml:"any_of"`
	// Unreadable is "data" or empty. See [Command.HandlesReadErrors].
	Unreadable string `yaml:"unreadable"`
	// Subjects requests all of the pack's subjects in the workspace, as input.subjects.
	Subjects bool `yaml:"subjects"`
	// NeedsUser reserves the command for the user: an agent may not run it.
	NeedsUser bool `yaml:"needs_user"`
}

// HandlesReadErrors reports whether the command's rules handle unreadable files, which otherwise cause a refusal.
func (c *Command) HandlesReadErrors() bool { return c.Unreadable == "data" }

// FlagType is the type of a flag's value.
type FlagType string

// The flag types.
const (
	TextFlag    FlagType = "text"
	IntegerFlag FlagType = "integer"
	NumberFlag  FlagType = "number"
	BooleanFlag FlagType = "boolean"
	EnumFlag    FlagType = "enum"
	// ContentFlag names a file to read, or "-" for standard input.
	ContentFlag FlagType = "content"
	PathFlag    FlagType = "path"
	// PairFlag is NAME=VALUE.
	PairFlag FlagType = "pair"
)

// Flag declares one input of a command.
type Flag struct {
	Type        FlagType `yaml:"type"`
	Description string   `yaml:"description"`
	Required    bool     `yaml:"required"`
	Repeatable  bool     `yaml:"repeatable"`
	Default     string   `yaml:"default"`
	Values      []string `yaml:"values"`
	Minimum     *int     `yaml:"minimum"`
	Maximum     *int     `yaml:"maximum"`
	// Form restricts the value of a text flag.
	Form *Form `yaml:"form"`
	// Writable rejects a path outside the workspace.
	Writable bool `yaml:"writable"`
	// Reserved contains the names that a pair cannot have.
	Reserved []string `yaml:"reserved"`
	// NeedsUser reserves the flag for the user: an agent may not pass it.
	NeedsUser bool `yaml:"needs_user"`
}

// Form is a regular expression that a text flag must match.
type Form struct {
	Pattern string `yaml:"pattern"`
	// Description follows "must be" in a message.
	Description string `yaml:"words"`
}

func (p *Pack) checkCommands() error {
	for _, verb := range verbs {
		manifestKey := verb.Noun() + "s"
		for _, name := range slices.Sorted(maps.Keys(p.Commands(verb))) {
			command := p.Commands(verb)[name]
			flagNames := slices.Sorted(maps.Keys(command.Flags))
			if err := requireKnownNames("flag", slices.Concat(command.OneOf, command.AnyOf), flagNames); err != nil {
				return newManifestError(fmt.Errorf("the %s %q names an %w", verb.Noun(), name, err), manifestKey, name)
			}
			if err := command.checkPatterns(); err != nil {
				return newManifestError(fmt.Errorf("the %s %q %w", verb.Noun(), name, err), manifestKey, name, "flags")
			}
		}
	}
	if len(p.Commands(Do)) > 0 && p.State == "" {
		err := errors.New("the pack has actions, so it needs a state directory for their journal")
		return newManifestError(err, "actions")
	}
	return p.CommandManifest().checkTools()
}

func (c *Command) checkPatterns() error {
	for _, name := range slices.Sorted(maps.Keys(c.Flags)) {
		form := c.Flags[name].Form
		if form == nil {
			continue
		}
		if _, err := regexp.Compile(form.Pattern); err != nil {
			return fmt.Errorf("has a bad pattern for --%s: %w", name, err)
		}
	}
	return nil
}
