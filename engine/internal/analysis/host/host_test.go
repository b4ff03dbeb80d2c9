package host_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
)

func TestMatcherSelectsOnlyDeclaredTools(t *testing.T) {
	for _, row := range host.All() {
		for name := range strings.SplitSeq(strings.Trim(row.Matcher, "^()$"), "|") {
			if !slices.ContainsFunc(row.Tools, func(tool host.Tool) bool { return slices.Contains(tool.Names, name) }) {
				t.Errorf("%s matches the tool %s, but does not declare its input", row.Name, name)
			}
		}
	}
}

func TestParseEventDetectsHost(t *testing.T) {
	for text, expected := range map[string]string{
		`{}`: "claude", `{`: "claude", `{"turn_id": "1"}`: "codex", `{"turn_id": null}`: "codex",
		`{"hook_event_name": "PreToolUse", "timestamp": "t"}`: "copilot",
		`{"hook_event_name": "BeforeTool", "timestamp": "t"}`: "gemini",
		`{"hook_event_name": "AfterAgent"}`:                   "gemini",
		`{"hook_event_name": "SessionStart"}`:                 "claude",
	} {
		event, _ := host.ParseEvent(text, "/project")
		if event.Host.Name != expected {
			t.Errorf("%s: got %s, expected %s", text, event.Host.Name, expected)
		}
	}
}

func TestParseEventIsLenient(t *testing.T) {
	for text, expectedDir := range map[string]string{
		`null`:                                 "/project",
		`{"CWD": "a"}`:                         "/project/a",
		`{"cwd": "a", "cwd": "b"}`:             "/project/b",
		`{"cwd": "a", "cwd": null}`:            "/project/a",
		`{"cwd": "/a", "x": {"y": 1, "y": 2}}`: "/a",
		`{"cwd": "a\ud800", "x": 1e999}`:       "/project/a\ufffd",
		"{\"cwd\": \"a\xff\"}":                 "/project/a\ufffd",
	} {
		if event, err := host.ParseEvent(text, "/project"); err != nil || event.WorkingDir != expectedDir {
			t.Errorf("%q: got %q, %v; expected %q", text, event.WorkingDir, err, expectedDir)
		}
	}
}

func TestParseEventKeepsFieldsAfterTypeError(t *testing.T) {
	event, err := host.ParseEvent(`{"tool_name": 1, "hook_event_name": "Stop", "cwd": "a"}`, "/project")
	if fmt.Sprint(err) != "tool_name of the event cannot be a JSON number" {
		t.Errorf("got the error %v", err)
	}
	if event.Name != host.Stop || event.WorkingDir != "/project/a" {
		t.Errorf("got %+v", event)
	}
}

func TestParseCall(t *testing.T) {
	for _, test := range []struct{ tool, input, expected string }{
		{"Write", `{"File_Path": "a", "content": "\udc00"}`, "write /project/a"},
		{"NotebookEdit", `{"notebook_path": "a"}`, "write /project/a"},
		{"Bash", `{"command": "ls", "command": "rm a a"}`, "remove /project/a"},
		{"shell", `{"command": ["rm", "a"], "workdir": "d"}`, "remove /project/d/a"},
		{"apply_patch", `{"command": "*** Begin Patch\n*** Add File: a"}`, "write /project/a"},
		{"Edit", `{"path": "a", "old_str": "x", "new_str": "y"}`, "write /project/a"},
		{"Edit", `"*** Begin Patch\n*** Delete File: a\n*** End Patch"`, "remove /project/a"},
		{"Edit", `"a"`, "tool_input must be an object, not a JSON string"},
		{"replace", `{"file_path": "a"}`, "write /project/a"},
		{"run_shell_command", `{"command": "rm a", "dir_path": "d"}`, "remove /project/d/a"},
		{"Read", `1`, ""},
		{"Write", `null`, "tool_input has no file_path, notebook_path or path"},
		{"Write", `{"file_path": []}`, "file_path of tool_input cannot be a JSON array"},
		{"Bash", `{"command": []}`, "tool_input has no command"},
		{"Bash", `true`, "tool_input must be an object, not a JSON bool"},
		{"", `{}`, "the event has no tool_name"},
	} {
		event, err := host.ParseEvent(fmt.Sprintf(`{"tool_name": %q, "tool_input": %s}`, test.tool, test.input), "/project")
		if err != nil {
			t.Fatal(err)
		}
		call, err := event.ParseCall(shell.Environment{ReadDir: os.ReadDir})
		var actual []string
		for _, write := range call.Writes {
			actual = append(actual, string(write.Op)+" "+write.Path)
		}
		if err != nil {
			actual = append(actual, err.Error())
		}
		if strings.Join(actual, ", ") != test.expected {
			t.Errorf("%s %s: got %q, expected %q", test.tool, test.input, actual, test.expected)
		}
	}
}

func TestEncodeReply(t *testing.T) {
	const expected = `{"decision":"block","reason":"<a>\u2028"}` + "\n"
	if actual := string(host.All()[0].EncodeReply(host.Block, "<a>\u2028")); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
