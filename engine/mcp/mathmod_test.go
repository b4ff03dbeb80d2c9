package mcp_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMathmodToolNamesAndAnnotations(t *testing.T) {
	tools := connectClient(t, "mathmod").listTools()
	for isReadOnly, names := range map[bool]string{
		true: "resume status inspect next_task route validate_route width closure numbers mode check explain schema",
		false: "claim complete fail put_canonical_artifact compute_run orchestrate pipeline_action " +
			"review_open review_bind_snapshot review_ingest review_resolve review_apply review_close",
	} {
		for name := range strings.FieldsSeq(names) {
			if tools[name] == nil || tools[name].Annotations.ReadOnlyHint != isReadOnly {
				t.Errorf("%s is %v", name, tools[name])
			}
		}
	}
	for name, canRunPrograms := range map[string]bool{
		"claim": false, "orchestrate": false, "pipeline_action": false, "compute_run": true, "audit": true, "finalize": true,
	} {
		hints := tools[name].Annotations
		if *hints.DestructiveHint != canRunPrograms || *hints.OpenWorldHint != canRunPrograms {
			t.Errorf("%s has the annotations %+v", name, hints)
		}
	}
	if strings.Contains(tools["orchestrate"].Description, "mathmod.resume") {
		t.Errorf("orchestrate lists a decision: %s", tools["orchestrate"].Description)
	}
}

// Only the input files are written directly, as a user would copy them into the project.
func TestProjectReachesFrozenRouteUsingOnlyMCP(t *testing.T) {
	example, err := filepath.Abs("../../testscripts/workspaces/mathmod")
	requireNoError(t, err)
	c := connectClient(t, "mathmod")
	requireNoError(t, os.CopyFS("input", os.DirFS(filepath.Join(example, "input"))))
	callTool := func(tool, arguments string, args ...any) {
		callAndDecode[any](c, tool, fmt.Sprintf(arguments, args...))
	}
	runNextAction := func(tool, action, arguments string) {
		next := callAndDecode[struct{ Action string }](c, "orchestrate", `{"action": "resume"}`).Action
		if next != action {
			t.Fatalf("the next action is %s, expected %s", next, action)
		}
		callTool(tool, `{"action": %q %s}`, action, arguments)
	}
	putArtifact := func(name, arguments string) {
		content, err := fs.ReadFile(os.DirFS(example), ".mathmod/"+name)
		if err == nil && !jsontext.Value(content).IsValid() {
			content, err = json.Marshal(string(content))
		}
		requireNoError(t, err)
		callTool("put_canonical_artifact", `{"path": ".mathmod/%s", "from": %s %s}`, name, content, arguments)
	}

	runNextAction("pipeline_action", "init", `, "contest": "MCM", "year": 2025, "problem": "B", "questions": 3`)
	for _, input := range [][2]string{{"problem.txt", "statement"}, {"rides.csv", "data"}, {"stations.csv", "data"}} {
		runNextAction("pipeline_action", "ingest",
			fmt.Sprintf(`, "path": "input/%s", "type": %q, "source": "the contest"`, input[0], input[1]))
	}
	runNextAction("orchestrate", "bootstrap", "")
	runNextAction("pipeline_action", "data-card", "")
	for _, name := range []string{
		"problem_card", "constraint_registry", "question_graph",
		"problem_signature", "ambiguity_registry", "assumption_ledger",
	} {
		putArtifact(name+".yaml", "")
	}
	putArtifact("external_anchor.md", "")
	runNextAction("orchestrate", "plan", "")
	runNextAction("orchestrate", "protocol-init", "")

	type completion struct {
		Selection struct {
			Method string `json:"method_id"`
		}
	}
	var last completion
	for _, task := range []string{"Q1:ANALYST:anchor", "Q2:ANALYST:anchor", "Q3:ANALYST:anchor", "Q1:ANALYST:strategy"} {
		next := callAndDecode[struct{ Ready []string }](c, "next_task", `{}`)
		if next.Ready[0] != task {
			t.Fatalf("%v are ready, and %s is not the first", next.Ready, task)
		}
		callTool("claim", `{"task_id": %q, "worker": "w"}`, task)
		if strings.HasSuffix(task, "strategy") {
			putArtifact("routes/Q1.json", `, "task_id": "`+task+`"`)
		}
		last = callAndDecode[completion](c, "complete",
			`{"task_id": "`+task+`", "worker": "w", "result_json": {"summary": "done"}}`)
	}
	valid := callAndDecode[struct{ Valid bool }](c, "validate_route", `{"question": "Q1", "mode": "frozen"}`).Valid
	if !valid || last.Selection.Method != "exp-smoothing" {
		t.Errorf("the selection is %v", last.Selection)
	}
	verdict := callAndDecode[struct{ Verdict string }](c, "check", `{"gate": ["mathmod/s1"]}`).Verdict
	if verdict != "pass" {
		t.Errorf("the verdict is %s", verdict)
	}
	text, isError := c.callTool("claim", `{"task_id": "Q1:ANALYST:strategy", "worker": "w"}`)
	if !isError || !strings.Contains(text, `"TASK_NOT_READY"`) {
		t.Errorf("a second claim returned %s", text)
	}
}

func TestSchemaExampleIsAcceptedAsContent(t *testing.T) {
	c := connectClient(t, "mathmod")
	listed := callAndDecode[map[string]map[string]string](c, "schema", `{}`)["documents"]
	if listed["mathmod.route"] == "" || listed["testgen.baseline"] != "" {
		t.Errorf("the documents are %v", listed)
	}
	schema := callAndDecode[map[string]any](c, "schema", `{"document": "mathmod.route"}`)
	if schema["$schema"] == nil {
		t.Errorf("the schema is %v", schema)
	}
	example := callAndDecode[struct{ Example jsontext.Value }](c, "schema",
		`{"document": "mathmod.question-graph", "example": true}`).Example
	callAndDecode[any](c, "pipeline_action", `{"action": "init", "contest": "MCM", "year": 2025, "problem": "B", "questions": 3}`)
	callAndDecode[any](c, "put_canonical_artifact", `{"path": ".mathmod/question_graph.yaml", "from": `+string(example)+`}`)
}

func TestIngestOverMCPRefusesChangedInput(t *testing.T) {
	c := connectClient(t, "mathmod")
	const arguments = `{"action": "ingest", "path": "data.csv", "type": "data", "source": "the contest"}`
	requireNoError(t, os.WriteFile("data.csv", []byte("original"), 0o600))
	callAndDecode[any](c, "pipeline_action", arguments)
	requireNoError(t, os.WriteFile("data.csv", []byte("changed"), 0o600))
	text, _ := c.callTool("pipeline_action", arguments)
	if !strings.Contains(text, "INPUT_CHANGED") {
		t.Errorf("ingest returned %s, expected INPUT_CHANGED", text)
	}
}
