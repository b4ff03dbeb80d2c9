package host

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// The names of the events that the hook answers.
const (
	BeforeTool = "PreToolUse"
	Stop       = "Stop"
)

// Event is the message that a host sends to a hook.
type Event struct {
	// Host is the sender, as detected from the event's fields.
	Host *Host
	// Name is [BeforeTool] or [Stop] for those events, whatever the host calls them.
	Name string
	// WorkingDir is absolute and clean.
	WorkingDir string
	// SessionRoot is the project directory, which does not follow a shell's cd. It is "" if the host omits it.
	SessionRoot        string
	ToolName           string
	ToolInput          jsontext.Value
	AgentID, AgentType string
	// StopHookActive is set if a hook has already blocked this stop.
	StopHookActive bool
	// HasRunningTasks is set if the agent stops to wait for a background task, such as a sub-agent.
	HasRunningTasks bool
}

// ParseEvent parses an event, whose cwd may be relative to baseDir.
// With an error, it still returns the fields that are valid.
func ParseEvent(text, baseDir string) (Event, error) {
	object := parseObject("the event", []byte(text))
	name := decodeMember[string](object, "hook_event_name")
	sender := detectHost(object, name)
	event := Event{
		Host:            sender,
		Name:            sender.normalizeEventName(name),
		WorkingDir:      paths.JoinUnlessAbsolute(baseDir, decodeMember[string](object, "cwd")),
		SessionRoot:     decodeMember[string](object, "session_root_dir"),
		ToolName:        decodeMember[string](object, "tool_name"),
		ToolInput:       object.lookup("tool_input"),
		AgentID:         decodeMember[string](object, "agent_id"),
		AgentType:       decodeMember[string](object, "agent_type"),
		StopHookActive:  decodeMember[bool](object, "stop_hook_active"),
		HasRunningTasks: hasRunningTask(object.lookup("background_tasks")),
	}
	return event, object.err
}

func (h *Host) normalizeEventName(name string) string {
	switch name {
	case h.BeforeToolEvent:
		return BeforeTool
	case h.StopEvent:
		return Stop
	}
	return name
}

// hasRunningTask reports whether tasks is an array that has an object whose status is "running".
func hasRunningTask(tasks jsontext.Value) bool {
	var items []jsontext.Value
	if tasks.Kind() != '[' || json.Unmarshal(tasks, &items, lenientSyntax) != nil {
		return false
	}
	return slices.ContainsFunc(items, func(item jsontext.Value) bool {
		return decodeMember[string](parseObject("a background task", item), "status") == "running"
	})
}
