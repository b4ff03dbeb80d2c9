// Package host describes the programs that run an agent, such as Claude Code, and implements their hook protocol.
package host

import (
	"cmp"
	"slices"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Host describes a program that runs an agent. Paths are relative to the project directory, unless noted.
type Host struct {
	// Name is the value of --host, and Title is the name of the product.
	Name, Title string

	// ConfigDir contains the host's settings in a project, and UserConfigDir those in the home directory.
	ConfigDir, UserConfigDir string
	// ConfigDirVariable names the environment variable that relocates UserConfigDir, if any.
	ConfigDirVariable string
	// HomeVariable names the environment variable that replaces the home directory for this host, if any.
	HomeVariable string
	// HookFiles lists the files in either directory that can add, remove or disable a hook. Installation edits the first.
	HookFiles []string
	// ReadsAncestorConfig is set if the host also reads a ConfigDir above the project directory.
	ReadsAncestorConfig bool
	// ServerFile lists the MCP servers, in ServerFormat.
	ServerFile   string
	ServerFormat ServerFormat
	SkillsDir    string
	// AgentsDir has a file for each sub-agent, in AgentFormat. Its name is the agent's name followed by AgentSuffix.
	AgentsDir, AgentSuffix string
	AgentFormat            AgentFormat
	// AcceptsClaudeTools is set if an agent file may list the agent's tools by their names in Claude Code.
	AcceptsClaudeTools bool
	// ApprovalHint says what the user must do before the host uses new settings.
	ApprovalHint string

	// ProjectDirVariable names the environment variable in which the host passes the project directory, if any.
	ProjectDirVariable string
	// BeforeToolEvent and StopEvent are the host's names for the events [BeforeTool] and [Stop].
	BeforeToolEvent, StopEvent string
	// EventMarker is a field that distinguishes this host's events from the same events of other hosts.
	EventMarker string
	// HookTimeoutUnit is the unit of a hook's timeout in the settings.
	HookTimeoutUnit time.Duration
	// HasFlatReplies is set if the host expects {decision, reason} before a tool call, as at a stop.
	HasFlatReplies bool
	// CanAsk is set if the host prompts the user on the decision "ask". Any other host would run the tool.
	CanAsk bool
	// Matcher is the regular expression that selects the tools for which the host calls the hook.
	Matcher string
	Tools   []Tool
}

// ServerFormat is the format of a file that lists MCP servers.
type ServerFormat int

// The server file formats.
const (
	// JSONServers has an object for each server under the key mcpServers.
	JSONServers ServerFormat = iota
	// TOMLServers has a table [mcp_servers.NAME] for each server.
	TOMLServers
)

// AgentFormat is the format of a file that defines a sub-agent.
type AgentFormat int

// The agent file formats.
const (
	// MarkdownAgent has the name and the description in its front matter, and the instructions as its body.
	MarkdownAgent AgentFormat = iota
	// TOMLAgent has the keys name, description and developer_instructions.
	TOMLAgent
)

// Tool describes tools that can change a file, and that have the same input.
type Tool struct {
	Names []string
	// Syntax is that of the Fields of tool_input, of which at least one must be present.
	Syntax Syntax
	Fields []string
	// DirField names the optional field of tool_input that overrides the working directory.
	DirField string
	// AcceptsPatch is set if tool_input may instead be a string, in the syntax [ApplyPatch].
	AcceptsPatch bool
}

// Syntax is the language of a tool's input.
type Syntax int

// The syntaxes. Input of any but FilePath may also be an array, which is the argv of one command.
const (
	FilePath Syntax = iota
	Bash
	PowerShell
	ApplyPatch
)

// All returns every host.
func All() []*Host { return slices.Clone(hosts) }

// Find returns the host whose Name is name.
func Find(name string) (*Host, error) {
	var names []string
	for _, host := range hosts {
		if host.Name == name {
			return host, nil
		}
		names = append(names, host.Name)
	}
	return nil, message.NewUnknownNameError("host", name, names)
}

// detectHost returns the host that sent an event called name. Of the hosts that have such an event, it is the one whose
// EventMarker is in event, or else the first. For any other event, it is the first host.
func detectHost(event *jsonObject, name string) *Host {
	var firstMatch *Host
	for _, host := range hosts {
		if name != "" && name != host.BeforeToolEvent && name != host.StopEvent {
			continue
		}
		if host.EventMarker != "" && event.lookup(host.EventMarker) != nil {
			return host
		}
		firstMatch = cmp.Or(firstMatch, host)
	}
	return cmp.Or(firstMatch, hosts[0])
}

// findTool returns the tool called name, or nil. If preferred has no such tool, it searches the other hosts,
// so that a tool is guarded even when the host was not detected.
func findTool(preferred *Host, name string) *Tool {
	for _, host := range slices.Concat([]*Host{preferred}, hosts) {
		for i := range host.Tools {
			if slices.Contains(host.Tools[i].Names, name) {
				return &host.Tools[i]
			}
		}
	}
	return nil
}
