package mcp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine"
)

// access is what a command can do. A host decides by it whether a call needs the user's approval.
type access int

const (
	readsOnly access = iota
	// commitsState is for an action that only has effects, which destroy no foreign content.
	commitsState
	runsPrograms
)

// tool is an MCP tool. All of its commands have the same access.
type tool struct {
	name, description string
	commands          []command
	// isGroup is set if the selector argument chooses the command.
	isGroup bool
	// separated contains the commands that the pack declares in this group, but that have a different access,
	// and so a tool of their own.
	separated []command
}

func (t tool) access() access { return t.commands[0].access }

type runFunc func(context.Context, location, engine.Request) (engine.Answer, error)

// command is a decision, an action or a core command that a tool can run.
type command struct {
	engine.Command
	// verb is ask or do for a command of a pack.
	verb   string
	run    runFunc
	access access
	// toolName is the tool that offers a separated command.
	toolName string
}

// shortName is the command's name within its pack.
func (c command) shortName() string { return c.Name[strings.Index(c.Name, ".")+1:] }

func runDecision(ctx context.Context, loc location, request engine.Request) (engine.Answer, error) {
	request, err := prepareRequest(loc, request, (*engine.Engine).Decisions)
	if err != nil {
		return engine.Answer{}, err
	}
	return loc.engine.Ask(ctx, request)
}

func runAction(ctx context.Context, loc location, request engine.Request) (engine.Answer, error) {
	request, err := prepareRequest(loc, request, (*engine.Engine).Actions)
	if err == nil && request.Root == "" && !request.DryRun {
		packName, _, _ := strings.Cut(request.Name, ".")
		err = loc.requireSingleProject(packName)
	}
	if err != nil {
		return engine.Answer{}, err
	}
	answer, err := loc.engine.Do(ctx, request)
	if err != nil || request.ForbidsPrograms || request.DryRun {
		return answer, err
	}
	return addRunEnvironment(answer)
}

// prepareRequest applies the default root, and rejects a call that the current policy reserves for the user.
func prepareRequest(
	loc location, request engine.Request, listCommands func(*engine.Engine) []engine.Command,
) (engine.Request, error) {
	if !loc.options.FindsProjects {
		request.Root = cmp.Or(request.Root, ".")
	}
	current, err := loc.loadEngine(request.Root)
	if err != nil || current == loc.engine {
		return request, err
	}
	isReservedFlag := func(flag engine.Flag) bool { return flag.NeedsUser && request.Flags[flag.Name] != nil }
	for _, cmd := range listCommands(current) {
		if cmd.Name == request.Name && (cmd.NeedsUser || slices.ContainsFunc(cmd.Flags, isReservedFlag)) {
			return request, errors.New("this call is the user's decision; ask the user to run it on the command line")
		}
	}
	return request, nil
}

func newRootFlag() engine.Flag {
	return engine.Flag{
		Name: "root", Type: "text",
		Description: "the project's directory; pass it if you work in a subdirectory's project or in a git worktree",
	}
}

// addPackTools appends the tools that pack declares, and one tool for each of its remaining commands.
func addPackTools(tools []tool, eng *engine.Engine, pack engine.Pack, prefix string) ([]tool, error) {
	commands, err := listPackCommands(eng, pack.Name)
	if err != nil {
		return nil, err
	}
	for _, declared := range pack.Tools {
		group := buildDeclaredTool(declared, commands, prefix)
		if len(group.commands) > 0 {
			tools = append(tools, group)
		}
	}
	for _, cmd := range commands {
		if slices.ContainsFunc(tools, func(t tool) bool { return slices.ContainsFunc(t.commands, cmd.isSame) }) {
			continue
		}
		name := toSnakeCase(cmd.shortName())
		for slices.ContainsFunc(tools, func(other tool) bool { return other.name == prefix+name }) {
			name = cmd.verb + "_" + name
		}
		tools = append(tools, tool{name: prefix + name, commands: []command{cmd}})
	}
	for _, group := range tools {
		for i, cmd := range group.separated {
			index := slices.IndexFunc(tools, func(t tool) bool { return slices.ContainsFunc(t.commands, cmd.isSame) })
			group.separated[i].toolName = tools[index].name
		}
	}
	return tools, nil
}

func (c command) isSame(other command) bool { return c.Name == other.Name && c.verb == other.verb }

// listPackCommands returns the actions and then the decisions of a pack that an agent may run.
func listPackCommands(eng *engine.Engine, packName string) ([]command, error) {
	dryRunFlag := engine.Flag{
		Name: "dry-run", Type: "boolean",
		Description: "return the first round's effects and runs without executing them",
	}
	actions := selectAgentCommands(packName, eng.Actions(), "do", runAction, dryRunFlag, newRootFlag())
	for i, action := range actions {
		canRunPrograms, err := eng.CanRunPrograms(action.Name)
		if err != nil {
			return nil, err
		}
		actions[i].access = commitsState
		if canRunPrograms {
			actions[i].access = runsPrograms
		}
	}
	return append(actions, selectAgentCommands(packName, eng.Decisions(), "ask", runDecision, newRootFlag())...), nil
}

// buildDeclaredTool keeps the declared commands of one access, so that the tool's annotations are true of each.
func buildDeclaredTool(declared engine.Tool, commands []command, prefix string) tool {
	var members []command
	for _, name := range declared.Commands {
		index := slices.IndexFunc(commands, func(c command) bool { return c.Name == name })
		if index >= 0 {
			members = append(members, commands[index])
		}
	}
	groupAccess := readsOnly
	for _, member := range members {
		if groupAccess == readsOnly || member.access == commitsState {
			groupAccess = member.access
		}
	}
	group := tool{name: prefix + declared.Name, description: declared.Description, isGroup: len(members) > 1}
	for _, member := range members {
		if member.access == groupAccess {
			group.commands = append(group.commands, member)
		} else {
			group.separated = append(group.separated, member)
		}
	}
	return group
}

// selectAgentCommands returns the candidates in pack that an agent may run, each with commonFlags appended.
func selectAgentCommands(
	pack string, candidates []engine.Command, verb string, run runFunc, commonFlags ...engine.Flag,
) []command {
	var commands []command
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate.Name, pack+".") && !requiresUser(candidate) {
			candidate.Flags = append(candidate.Flags, commonFlags...)
			commands = append(commands, command{Command: candidate, verb: verb, run: run})
		}
	}
	return commands
}

// requiresUser reports whether every call of cmd is the user's decision.
func requiresUser(cmd engine.Command) bool {
	return cmd.NeedsUser ||
		slices.ContainsFunc(cmd.Flags, func(flag engine.Flag) bool { return flag.NeedsUser && flag.Required })
}
