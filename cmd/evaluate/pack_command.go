package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rulegate/evaluate/engine"
)

const askHelp = `Evaluate a pack's decision, and print the answer as one JSON object. No file is changed.

Usage:
  evaluate ask PACK.NAME [flags]

The exit code is 0 for an answer; 1 for a refusal, which has "error" and "message", or an answer
that reports a failure; and 2 for a usage error.
"evaluate ask PACK.NAME --help" lists the flags of one decision.

Decisions:
`

const doHelp = `Run a pack's action atomically, and print the answer as one JSON object.

Usage:
  evaluate do PACK.NAME [flags]

The exit code is 0 on success; 1 for a refusal, which changes nothing, or a failure that the action
recorded; and 2 for a usage error or a runtime error.
"evaluate do PACK.NAME --help" lists the flags of one action.

Actions:
`

// verb is a subcommand that runs the commands of packs: ask or do.
type verb struct {
	name, help string
	// commandKind is "decision" or "action".
	commandKind    string
	supportsDryRun bool
	listCommands   func(*engine.Engine) []engine.Command
	call           func(*engine.Engine, context.Context, engine.Request) (engine.Answer, error)
}

var (
	askVerb = verb{
		name: "ask", help: askHelp, commandKind: "decision",
		listCommands: (*engine.Engine).Decisions, call: (*engine.Engine).Ask,
	}
	doVerb = verb{
		name: "do", help: doHelp, commandKind: "action", supportsDryRun: true,
		listCommands: (*engine.Engine).Actions, call: (*engine.Engine).Do,
	}
)

func (v verb) run(ctx context.Context, args []string) error {
	name, options := prescanArgs(args)
	rootFlag := options.Workspace
	eng, err := newEngineAt(cmp.Or(rootFlag, "."), options)
	if err != nil {
		return err
	}
	request := engine.Request{Name: name, Root: rootFlag, Flags: map[string][]string{}, Stdin: os.Stdin}
	c := newCommand(strings.TrimSpace("evaluate "+v.name+" "+name), v.help)
	packCommands := v.listCommands(eng)
	index := slices.IndexFunc(packCommands, func(packCommand engine.Command) bool { return packCommand.Name == name })
	switch {
	case index >= 0:
		c.help = formatPackCommandHelp(packCommands[index], c.Name())
		c.addPackFlags(packCommands[index].Flags, request.Flags)
	case name != "":
		_, err := v.call(eng, ctx, request) // fails with an error that suggests the closest name
		return err
	default:
		for _, packCommand := range packCommands {
			c.help += fmt.Sprintf("  %-25s %s\n", packCommand.Name, packCommand.Description)
		}
	}
	v.addCommonFlags(c, &request)
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() != 1 {
		return c.newUsageError("expected exactly one %s", v.commandKind)
	}
	// An interrupted action terminates its child processes before it exits.
	answer, err := v.call(eng, cancelOnInterrupt(ctx), request)
	if err != nil {
		return err
	}
	if _, err := os.Stdout.Write(answer.JSON); err != nil {
		return err
	}
	if answer.Failed {
		return errFailed
	}
	return nil
}

// addCommonFlags adds the flags that every command of v has.
func (v verb) addCommonFlags(c *command, request *engine.Request) {
	if v.supportsDryRun {
		c.BoolVar(&request.DryRun, "dry-run", false, "print the first round's effects and runs without executing them")
	}
	c.StringVar(&request.Root, "root", "", projectRootUsage)
	c.Func("now", "use `TIME` (RFC 3339) as the current time", func(text string) error {
		now, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return errors.New("expected an RFC 3339 time such as 2026-04-21T12:00:00Z")
		}
		request.Now = now
		return nil
	})
	c.addPolicyFlag()
}

// prescanArgs extracts the command name, --policy and --root, which determine the other valid flags.
func prescanArgs(args []string) (name string, options engine.Options) {
	for i := 0; i < len(args); i++ {
		flag, value, hasValue := strings.Cut(args[i], "=")
		if !hasValue && slices.Contains([]string{"--policy", "--root", "--now"}, flag) && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch {
		case flag == "--policy" && value != "":
			options.Policies = append(options.Policies, value)
		case flag == "--root":
			options.Workspace = value
		case name == "" && !strings.HasPrefix(flag, "-"):
			name = args[i]
		}
	}
	return name, options
}

func formatPackCommandHelp(packCommand engine.Command, commandLine string) string {
	help := fmt.Sprintf("%s\n\nUsage:\n  %s [flags]\n", packCommand.Description, commandLine)
	if len(packCommand.OneOf) > 0 {
		help += "\nSpecify exactly one of --" + strings.Join(packCommand.OneOf, " and --") + ".\n"
	}
	if len(packCommand.AnyOf) > 0 {
		help += "\nSpecify at least one of --" + strings.Join(packCommand.AnyOf, " and --") + ".\n"
	}
	return help
}

// addPackFlags adds the flags that a pack declares. Parsing stores their arguments in valuesByName.
func (c *command) addPackFlags(flags []engine.Flag, valuesByName map[string][]string) {
	for _, flag := range flags {
		added := c.VarPF(&packFlag{flag, valuesByName}, flag.Name, "", formatFlagUsage(flag))
		if flag.Type == "boolean" {
			added.NoOptDefVal = "true"
		}
	}
}

func formatFlagUsage(flag engine.Flag) string {
	usage := flag.Description
	if flag.Type == "content" {
		usage += "; - is standard input"
	}
	if len(flag.Values) > 0 {
		usage += " (" + strings.Join(flag.Values, ", ") + ")"
	}
	if flag.Required {
		usage += " (required)"
	}
	if flag.Repeatable {
		usage += " (repeatable)"
	}
	return usage
}

// packFlag is a [pflag.Value] that collects raw arguments. The engine validates them, as it does for other callers.
type packFlag struct {
	engine.Flag
	valuesByName map[string][]string
}

func (f *packFlag) String() string { return f.Default }

func (f *packFlag) Type() string {
	switch f.Flag.Type {
	case "boolean":
		return "bool"
	case "content":
		return "FILE"
	case "pair":
		return "NAME=VALUE"
	default:
		return strings.ToUpper(f.Flag.Type)
	}
}

func (f *packFlag) Set(value string) error {
	f.valuesByName[f.Name] = append(f.valuesByName[f.Name], value)
	return nil
}
