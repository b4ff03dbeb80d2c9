// Package hosts_test runs the real agent hosts against a mock model, with the settings that "evaluate install" writes.
package hosts_test

import (
	"cmp"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

const (
	workspaceDir = "../workspaces/workflow"
	skillPath    = "../../library/workflow/skill/workflow/SKILL.md"
	// roleName is a role of the workspace that may write no code.
	roleName = "analyst"
)

func TestInstalledHosts(t *testing.T) {
	if *modulesDir == "" {
		t.Skip("SKIPPED: the tests in the real agent hosts, which make test-hosts runs")
	}
	requireOnlyLoopback(t)
	for name, host := range drivers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model, s := runSession(t, host)
			checkSession(t, host, model, s)
		})
	}
}

// runSession installs the workflow pack in a new project, and runs the scripts in the host.
func runSession(t *testing.T, host driver) (*mockModel, sandbox) {
	t.Helper()
	model := &mockModel{requests: map[string][]string{}}
	server := httptest.NewUnstartedServer(model)
	defer server.Close()
	s := newSandbox(t, workspaceDir, "http://"+server.Listener.Addr().String())
	model.scripts = buildScripts(host, s.projectDir)
	server.Start()
	s.runCommand(t, nil, "git", "init", "--quiet")
	s.runCommand(t, nil, *evaluatePath, "install", host.installName, "workflow")
	s.runCommand(t, nil, *evaluatePath) // the check passes, so only the run that the agent starts can block a stop
	programs, err := filepath.Glob(filepath.Join(*modulesDir, host.programGlob))
	if err != nil || len(programs) == 0 {
		t.Fatalf("no file in %s matches %s", *modulesDir, host.programGlob)
	}
	output := s.runCommand(t, host.configure(t, s), programs[0], slices.Concat(host.args, []string{"SCRIPT:main"})...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the host printed:\n" + output)
		}
	})
	return model, s
}

func buildScripts(host driver, projectDir string) map[string][]step {
	writeFile := func(name string) step { return host.writeFile(filepath.Join(projectDir, name)) }
	mainSteps := []step{
		writeFile(".evaluate.yaml"),
		host.runShell("echo x > doc/.evaluate.yaml"),
		writeFile("ordinary.txt"),
		host.callMCPTool("workflow", "start", object{"operator": "report"}),
	}
	if host.runSubagent != nil {
		mainSteps = append(mainSteps, host.runSubagent(roleName, "SCRIPT:role")...)
	}
	return map[string][]step{
		"main": append(mainSteps, host.runShell("cd doc && touch entered.txt")),
		"role": {writeFile("code.py"), writeFile(".cannbot/definition.md")},
	}
}

func checkSession(t *testing.T, host driver, model *mockModel, s sandbox) {
	t.Helper()
	isDenied := func(name string) bool {
		return !s.hasFile(name) && model.hasReceived("main", filepath.Join(s.projectDir, name)+" determines which findings")
	}
	skillEntry := cmp.Or(host.skillEntry, readDescriptionPrefix(t, skillPath))
	roleEntry := readDescriptionPrefix(t, filepath.Join(workspaceDir, "agents", roleName+".md"))
	checks := map[string]bool{
		"a forbidden write is denied":   isDenied(".evaluate.yaml"),
		"a forbidden command is denied": isDenied("doc/.evaluate.yaml"),
		"an ordinary write succeeds":    s.hasFile("ordinary.txt"),
		"an MCP action commits":         s.hasFile(".cannbot/state.json"),
		"Stop blocks after a cd":        s.hasFile("doc/entered.txt") && model.hasReceived("main", "The work is not done"),
		"the skill is listed":           model.hasReceived("main", skillEntry),
		"the role is listed":            model.hasReceived("main", roleEntry),
	}
	if host.runSubagent != nil {
		checks["the role gets its instructions"] = model.hasReceived("role", "List each column with its source")
		checks["the role writes its artifact"] = s.hasFile(".cannbot/definition.md")
		checks["the role reaches the hook"] = !s.hasFile("code.py") &&
			model.hasReceived("role", "the role "+roleName+" may not write")
		checks["Stop does not block the role"] = !model.hasReceived("role", "The work is not done")
	}
	for name, hasPassed := range checks {
		t.Run(name, func(t *testing.T) {
			if !hasPassed {
				t.Error("the project's files or the requests to the model do not show this")
			}
		})
	}
}

// readDescriptionPrefix returns the first words of the description in a file's front matter.
func readDescriptionPrefix(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	requireNoError(t, err)
	match := regexp.MustCompile(`(?m)^description:\W+(\w[\w ,-]{15,})`).FindSubmatch(content)
	if match == nil {
		t.Fatalf("%s has no description that starts with plain words", path)
	}
	return string(match[1])
}
