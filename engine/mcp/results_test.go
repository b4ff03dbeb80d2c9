package mcp_test

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/mcp"
)

// readPages calls a tool and then read_more, and returns each page decoded.
func readPages[T any](c client, name, arguments string) (pages []T) {
	c.t.Helper()
	for {
		text, isError := c.callTool(name, arguments)
		if isError || len(text) > 15_000 {
			c.t.Fatalf("%s returned %d bytes: %.200s", name, len(text), text)
		}
		var page T
		var next struct {
			More struct{ Tool, Cursor string } `json:"mcp_more"`
		}
		requireNoError(c.t, json.Unmarshal([]byte(text), &page, json.MatchCaseInsensitiveNames(true)))
		requireNoError(c.t, json.Unmarshal([]byte(text), &next, json.MatchCaseInsensitiveNames(true)))
		pages = append(pages, page)
		if next.More.Cursor == "" {
			return pages
		}
		name, arguments = next.More.Tool, fmt.Sprintf(`{"cursor": %q}`, next.More.Cursor)
	}
}

func TestLongReportStartsWithErrorsAndIsPaged(t *testing.T) {
	c := connectClient(t, "skills")
	for i := range 130 {
		name := fmt.Sprint("skill-", i)
		writeFile(t, name+"/SKILL.md", "---\nname: "+name+"\ndescription: Reads "+name+".\n---\nRead it.\n")
	}
	for i := range 60 {
		writeFile(t, fmt.Sprintf("z-%d/SKILL.md", i), "---\nname: other\n---\n")
	}
	pages := readPages[struct {
		Verdict     string
		Summary     struct{ Errors, Warnings, Notes int }
		Findings    []struct{ Level string }
		Gates       []struct{ Status string }
		PassedGates map[string]int
	}](c, "check", `{}`)
	first := pages[0]
	if len(pages) < 2 || first.Verdict != "fail" || first.Findings[0].Level != "error" || len(first.PassedGates) == 0 {
		t.Fatalf("the first of %d pages is %v", len(pages), first)
	}
	findingCount := 0
	for _, page := range pages {
		findingCount += len(page.Findings)
		if strings.Contains(fmt.Sprint(page.Gates), "pass") {
			t.Errorf("the gates are %v", page.Gates)
		}
	}
	if findingCount != first.Summary.Errors+first.Summary.Warnings+first.Summary.Notes {
		t.Errorf("the pages have %d findings, and the summary is %v", findingCount, first.Summary)
	}
}

func TestPagesOfLongAnswerContainAllOfIt(t *testing.T) {
	c := connectClient(t, "desk")
	expected := strings.Repeat("甲\"\\\n\x01😀", 9000)
	writeFile(t, "long.txt", expected)
	var actual strings.Builder
	for _, page := range readPages[struct{ Printed string }](c, "start", `{"script": "cat long.txt"}`) {
		actual.WriteString(page.Printed)
	}
	if actual.String() != expected {
		t.Errorf("the pages have %d bytes, expected %d", actual.Len(), len(expected))
	}
	text, isError := c.callTool("read_more", `{"cursor": "none"}`)
	if !isError || !strings.Contains(text, "expired") {
		t.Errorf("an unknown cursor returned %s", text)
	}
}

func TestAnswerOfRunDescribesEnvironment(t *testing.T) {
	t.Setenv("VIRTUAL_ENV", "/opt/venv")
	t.Setenv("EXAMPLE_TOKEN", "made-up")
	c := connectClient(t, "desk")
	text, _ := c.callTool("start", `{"script": "true"}`)
	if !strings.Contains(text, `"VIRTUAL_ENV": "/opt/venv"`) || strings.Contains(text, "made-up") {
		t.Errorf("the answer is %s", text)
	}
	text, _ = c.callTool("work", `{"action": "add"}`)
	if strings.Contains(text, "mcp_environment") {
		t.Errorf("the answer of an action without runs is %s", text)
	}
}

func TestEditedPolicyIsReloaded(t *testing.T) {
	policyDir := t.TempDir()
	requireNoError(t, os.CopyFS(policyDir, os.DirFS("testdata")))
	c := connectTo(t, startServerIn(t, t.TempDir(), policyDir, mcp.Options{Pack: "desk"}), newSDKClient(nil), "")
	callAndDecode[any](c, "echo", `{}`)
	for _, test := range []struct{ file, content, tool, arguments, expected string }{
		{"echo.rego", "package desk.ask.echo\nanswer := {\"edited\": true}", "echo", `{}`, `"edited": true`},
		{
			"add_runs.rego", "package desk.do.add\nruns := {\"a\": {\"argv\": [\"true\"]}} if input.round == 1",
			"work", `{"action": "add"}`, "can run programs, which this call does not allow",
		},
		{"echo.rego", "package desk.ask.echo\nanswer := {", "echo", `{}`, "echo.rego:2"},
	} {
		writeFile(t, policyDir+"/policies/desk/"+test.file, test.content)
		text, _ := c.callTool(test.tool, test.arguments)
		if !strings.Contains(text, test.expected) {
			t.Errorf("after an edit of %s, %s returned %s", test.file, test.tool, text)
		}
	}
}
