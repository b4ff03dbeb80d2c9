package install

import (
	"path"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// hookTimeout exceeds the hook's own timeout, because a host runs the tool when a hook times out.
const hookTimeout = 30 * time.Second

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookHandler `json:"hooks"`
}

type hookHandler struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitzero"`
}

// installedHandler is a handler in a settings file that runs "evaluate hook", with any flags.
type installedHandler struct {
	matcher, command string
	node             *jsonNode
}

// planHook adds the hook or, for a removal, removes it if isUnused.
func (p *planner) planHook(isUnused bool) error {
	file, err := openSettingsFile(p.project, p.host.InstalledHookFile())
	if err != nil {
		return err
	}
	command, err := formatShellCommand(p.appendPolicyFlags(programName, "hook", "--host", p.Host))
	if err != nil {
		return err
	}
	for _, event := range []string{p.host.BeforeToolEvent, p.host.StopEvent} {
		if _, err := file.findContainer('[', "hooks", event); err != nil {
			return err
		}
		if !p.Remove {
			if err := p.addHook(file, event, command); err != nil {
				return err
			}
		} else if isUnused {
			p.removeHook(file, event, command)
		}
	}
	return nil
}

func formatShellCommand(argv []string) (command string, err error) {
	words := make([]string, len(argv))
	for i, arg := range argv {
		if words[i], err = syntax.Quote(arg, syntax.LangBash); err != nil {
			return "", err
		}
	}
	return strings.Join(words, " "), nil
}

func (p *planner) addHook(file *settingsFile, event, command string) error {
	group := hookGroup{Hooks: []hookHandler{{Type: "command", Command: command}}}
	if event == p.host.BeforeToolEvent {
		group.Matcher = p.host.Matcher
		group.Hooks[0].Timeout = int(hookTimeout / p.host.HookTimeoutUnit)
	}
	hasCustomHandler := false
	for _, handler := range findHandlers(file, event) {
		if handler.command == command && handler.matcher == group.Matcher {
			return nil
		}
		// A handler without the request's policies would not guard their packs, so it is no substitute.
		hasCustomHandler = hasCustomHandler || len(p.Policies) == 0 || handler.command == command
	}
	if hasCustomHandler {
		p.project.reportKept("%s has a custom %s hook for evaluate; delete it to install the default one", file.name, event)
		return nil
	}
	return file.addValue(group, "hooks", event, arrayEnd)
}

func (p *planner) removeHook(file *settingsFile, event, command string) {
	for {
		handlers := findHandlers(file, event)
		index := slices.IndexFunc(handlers, func(handler installedHandler) bool { return handler.command == command })
		if index < 0 {
			if len(handlers) > 0 {
				p.project.reportKept("%s has a custom %s hook for evaluate; delete it manually", file.name, event)
			}
			return
		}
		node := handlers[index].node
		if len(node.parent.children) == 1 {
			node = node.parent.parent // the group, which has no other handler
		}
		file.removeNode(node)
	}
}

// findHandlers returns the handlers of event that run "evaluate hook".
func findHandlers(file *settingsFile, event string) (handlers []installedHandler) {
	groups, _ := file.findContainer('[', "hooks", event) // planHook has checked the error
	for _, group := range groups.items() {
		for _, node := range group.member("hooks").items() {
			handler := installedHandler{
				matcher: decodeNode[string](file, group.member("matcher")),
				command: decodeNode[string](file, node.member("command")),
				node:    node,
			}
			words := strings.Fields(handler.command)
			index := slices.Index(words, "hook")
			if index > 0 && path.Base(strings.Trim(words[index-1], `"'`)) == programName {
				handlers = append(handlers, handler)
			}
		}
	}
	return handlers
}
