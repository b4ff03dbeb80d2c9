package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

const mathmodScripts = "testscripts/mathmod"

// shortcut is an attempt to release a project without doing some of the work.
type shortcut struct {
	Name, Do  string
	StoppedBy []string `yaml:"stopped_by"`
	// Check is nil if a check reports the rules in StoppedBy.
	Check []string
}

// The end-to-end script releases a project, and each shortcut is then applied to a copy of it.
func TestMathmodRelease(t *testing.T) {
	hasPython, _ := evaluatePythonCondition("python:bare")
	if !hasPython {
		t.Skip("needs python3")
	}
	releasedDir := t.TempDir()
	params := newScriptParams(mathmodScripts)
	params.Cmds["keep"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		ts.Check(os.CopyFS(releasedDir, os.DirFS(ts.MkAbs("."))))
	}
	if !t.Run("script", func(t *testing.T) { testscript.Run(t, params) }) {
		return
	}
	var shortcuts []shortcut
	if err := yaml.Unmarshal(readRepositoryFile(t, mathmodScripts+"/shortcuts.yaml"), &shortcuts); err != nil {
		t.Fatal(err)
	}
	eng, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	manual := string(readRepositoryFile(t, "docs/packs/mathmod-release.md"))
	for _, test := range shortcuts {
		t.Run(test.Name, func(t *testing.T) {
			t.Parallel()
			if test.Check == nil {
				test.Check = test.StoppedBy
			}
			isListed := strings.Contains(manual, "| "+test.Name+" |")
			if isListed != (len(test.Check) == 0) {
				t.Error("the manual must list exactly the shortcuts that pass a check")
			}
			test.requireRejected(t, eng, releasedDir)
		})
	}
}

func (s shortcut) requireRejected(t *testing.T, eng *engine.Engine, releasedDir string) {
	t.Helper()
	project := &mathmodProject{T: t, root: t.TempDir()}
	project.requireNoError(os.CopyFS(project.root, os.DirFS(releasedDir)))
	scriptsDir, err := filepath.Abs(filepath.Join(repository, mathmodScripts))
	project.requireNoError(err)
	script := exec.CommandContext(t.Context(), "sh", "-c", ". \"$1/shortcuts.sh\"\n"+s.Do+"\nforge release", "sh", scriptsDir)
	script.Dir = project.root
	if output, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	checked, err := eng.Check(t.Context(), engine.CheckRequest{Paths: []string{project.root}, Root: project.root})
	project.requireNoError(err)
	failedRules := listFailedRules(checked.Findings)
	if !slices.Equal(failedRules, s.Check) || (checked.Verdict == report.Pass) != (len(s.Check) == 0) {
		t.Errorf("the check has the verdict %s and the errors %q, expected %q", checked.Verdict, failedRules, s.Check)
	}

	response, err := eng.Do(t.Context(), engine.Request{Name: "mathmod.finalize", Root: project.root})
	project.requireNoError(err)
	var answer struct {
		Error    string
		Findings []report.Finding
	}
	project.requireNoError(unmarshalJSON(response.JSON, &answer))
	got := []string{answer.Error}
	if answer.Error == "GATE_FAILED" {
		got = listFailedRules(answer.Findings)
	}
	if !response.Failed || !slices.Equal(got, s.StoppedBy) {
		t.Errorf("finalize is stopped by %q, expected %q\n%s", got, s.StoppedBy, response.JSON)
	}
	// A refusal changes no file, but a project that fails the audit loses its release manifest.
	if _, exists := project.readFiles()[".mathmod/release_manifest.json"]; exists && answer.Findings != nil {
		t.Error("the release was not withdrawn")
	}
}

func listFailedRules(findings []report.Finding) (names []string) {
	for _, finding := range findings {
		if finding.Level == report.Error {
			names = append(names, strings.TrimPrefix(finding.Rule, "mathmod/"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readRepositoryFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}
