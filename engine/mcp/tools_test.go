package mcp_test

import (
	"encoding/json/v2"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine"
)

func TestToolsComeFromTheManifest(t *testing.T) {
	c := connectClient(t, "desk")
	tools := c.listTools()
	names := strings.Join(slices.Sorted(maps.Keys(tools)), " ")
	if names != "ask_check check echo explain read_more schema start work" {
		t.Errorf("the tools are %s", names)
	}
	for name, tool := range tools {
		definition, err := json.Marshal(tool)
		requireNoError(t, err)
		hints := tool.Annotations
		if hints.ReadOnlyHint != (name != "work" && name != "start") ||
			*hints.DestructiveHint != (name == "start") || *hints.OpenWorldHint != (name == "start") ||
			strings.Contains(string(definition), "more_time") || strings.Contains(string(definition), "override") {
			t.Errorf("a tool is %s", definition)
		}
	}
	got, err := json.Marshal(tools["work"].InputSchema, json.Deterministic(true))
	requireNoError(t, err)
	for _, part := range []string{
		`"enum":["add"]`, `"required":["action"]`, `"dry_run":{"description":`,
	} {
		if !strings.Contains(string(got), part) {
			t.Errorf("%s does not contain %s", got, part)
		}
	}
	expected := "- add: Increment the total. (evaluate do desk.add)"
	if !strings.Contains(tools["work"].Description, expected) {
		t.Errorf("the description is %s", tools["work"].Description)
	}
	_, err = c.CallTool(t.Context(), &sdk.CallToolParams{Name: "override"})
	if err == nil || !strings.Contains(err.Error(), `unknown tool "override"`) {
		t.Errorf("an unknown tool returned %v", err)
	}
}

func TestAllPacksAreServedByDefault(t *testing.T) {
	c := connectClient(t, "")
	tools := c.listTools()
	for name, isExposed := range map[string]bool{
		"check": true, "desk_check": true, "mathmod_next_task": true,
		"testgen_claim": true, "workflow_may_write": true, "testgen_requeue": false,
	} {
		if (tools[name] != nil) != isExposed {
			t.Errorf("%s is %v", name, tools[name])
		}
	}
	writeFile(t, "pdf/SKILL.md", "---\nname: other\ndescription: Reads PDF files. Use when given one.\n---\nRead it.\n")
	type report struct {
		Verdict  string
		Findings []struct{ Rule string }
	}
	checked := callAndDecode[report](c, "check", `{"paths": ["pdf"], "strict": true}`)
	if checked.Verdict != "fail" {
		t.Fatalf("the report is %v", checked)
	}
	rule := checked.Findings[0].Rule
	explained := callAndDecode[map[string][]engine.Rule](c, "explain", `{"rule": "`+rule+`"}`)["rules"]
	if len(explained) != 1 || explained[0].ID != rule {
		t.Errorf("%s is explained as %v", rule, explained)
	}
}

func TestAnswerMatchesCommandLine(t *testing.T) {
	c := connectClient(t, "desk")
	expected, err := c.engine.Ask(t.Context(), engine.Request{Name: "desk.echo", Flags: map[string][]string{
		"full-name": {"<甲>"}, "count": {"3"}, "share": {"12345678901234567890.10"},
		"verbose": {"false"}, "tag": {"a=1", "b=2"}, "place": {"x"},
	}})
	requireNoError(t, err)
	got, isError := c.callTool("echo", `{"full_name": "<甲>", "count": 3.0, "share": 12345678901234567890.10, `+
		`"verbose": false, "tag": ["a=1", "b=2"], "place": "x", "page": null}`)
	if isError || got != string(expected.JSON) {
		t.Errorf("got %s, expected %s", got, expected.JSON)
	}
}

func TestContentIsNeverAPath(t *testing.T) {
	c := connectClient(t, "desk")
	writeFile(t, "private.txt", "private")
	deep := strings.Repeat("[", 20) + strings.Repeat("]", 20)
	for argument, expected := range map[string]string{
		`"private.txt"`: "private.txt", `"-"`: "-", `""`: "", `"a: 1 # b\n"`: "a: 1 # b\n", deep: deep + "\n",
		`{"z":12345678901234567890,"a":"\u7532"}`: "{\n  \"z\": 12345678901234567890,\n  \"a\": \"甲\"\n}\n",
	} {
		got := callAndDecode[struct{ Pages []string }](c, "echo", `{"page": `+argument+`}`).Pages
		if len(got) != 1 || got[0] != expected {
			t.Errorf("%s is read as %q", argument, got)
		}
	}
}

func TestRootAndDryRun(t *testing.T) {
	c := connectClient(t, "desk")
	writeFile(t, "inner/total.json", `{"total": 4}`)
	callAndDecode[any](c, "work", `{"action": "add", "root": "inner", "dry_run": true}`)
	got := callAndDecode[struct{ Total int }](c, "work", `{"action": "add", "root": "inner"}`)
	if got.Total != 5 {
		t.Errorf("the total is %d", got.Total)
	}
}

func TestInvalidArgumentErrors(t *testing.T) {
	c := connectClient(t, "desk")
	requireNoError(t, os.Symlink(t.TempDir(), "out"))
	for _, test := range [][3]string{
		{"echo", `[]`, "the arguments must be an object"},
		{"echo", `{"count": 1, "count": 2}`, `duplicate object member name "count"`},
		{"echo", `{"full-name": "a"}`, `unknown argument "full-name"; did you mean "full_name"?`},
		{"echo", `{"full_name": 5}`, "full_name must be of type string, not 5"},
		{"echo", `{"count": "5"}`, `count must be of type integer, not "5"`},
		{"echo", `{"count": 0}`, `: count must be at least 1, not "0"`},
		{"echo", `{"count": [1]}`, "count must be of type integer, not [1]"},
		{"echo", `{"tag": [null]}`, "tag must be of type string, not null"},
		{"echo", `{"share": 1e999999}`, "share must be a number"},
		{"echo", `{"more_time": 1}`, "more_time is the user's decision"},
		{"echo", `{"place": "../a"}`, "resolves outside the workspace"},
		{"echo", `{"place": "out/a"}`, "resolves outside the workspace"},
		{"echo", `{"root": "out"}`, "outside the server's directory"},
		{"echo", `{"root": "absent"}`, "absent: no such file"},
		{"work", `null`, "action must be add"},
		{"work", `{"action": "override"}`, `unknown action "override"`},
		{"work", `{"action": "start", "script": "true"}`, "start can run programs, so it is the separate tool start"},
		{"start", `{}`, "start requires script"},
		{"work", `{"action": "add", "script": "true"}`, `unknown argument "script"`},
		{"check", `{"paths": [".."]}`, "outside the server's directory"},
		{"check", `{"gate": ["desk/none"]}`, "unknown gate"},
		{"explain", `{"rule": "none"}`, `"none"`},
		{"schema", `{"document": "none"}`, "unknown document"},
		{"schema", `{"example": true}`, "example requires a document"},
	} {
		text, isError := c.callTool(test[0], test[1])
		if !isError || !strings.Contains(": "+text, test[2]) {
			t.Errorf("%s %s returned %s", test[0], test[1], text)
		}
	}
}

func TestInvalidToolDeclarationFailsToLoad(t *testing.T) {
	for commands, expected := range map[string]string{
		"[lok]":        `unknown command "lok"; did you mean "look"?`,
		"[look, look]": "twice",
		"[both]":       "both a decision and an action",
		"[look, pick]": "also a flag",
	} {
		root := t.TempDir()
		writeFile(t, root+"/policies/own/pack.yaml", "description: a\nstate: .a\n"+
			"actions: {both: {description: a}}\ntools: {t: {commands: "+commands+"}}\n"+
			"decisions: {both: {description: a}, look: {description: a}, "+
			"pick: {description: a, flags: {action: {type: text, description: a}}}}")
		_, err := engine.New(engine.Options{Policies: []string{root}})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s returned %v", commands, err)
		}
	}
}
