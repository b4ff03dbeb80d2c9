package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/rulegate/evaluate/engine/report"
)

const examples = "../testscripts/workspaces"

func TestConcurrentChecksReturnEqualReports(t *testing.T) {
	shared := must(New(Options{Policies: []string{examples + "/plain/policy", examples + "/own-pack/rules"}}))
	results := make([]*report.Report, 8)
	var checks sync.WaitGroup
	for i := range results {
		checks.Go(func() { results[i] = must(shared.Check(t.Context(), CheckRequest{Root: examples})) })
	}
	checks.Wait()
	for _, result := range results {
		if len(result.Findings) == 0 || !reflect.DeepEqual(result, results[0]) {
			t.Errorf("got %+v, and also %+v", result, results[0])
		}
	}
}

func TestCheckDoesNotCacheWorkspaceFiles(t *testing.T) {
	evaluator, root := must(New(Options{})), t.TempDir()
	for content, expected := range map[string]report.Status{
		"---\nname: a\ndescription: b\n---\n": report.Pass,
		"":                                    report.Fail,
	} {
		if err := os.WriteFile(filepath.Join(root, "SKILL.md"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		actual := must(evaluator.Check(t.Context(), CheckRequest{Root: root})).Verdict
		if actual != expected {
			t.Errorf("%q: got %s", content, actual)
		}
	}
}

func TestProgressCountsEverySubject(t *testing.T) {
	var updates [][2]int
	must(must(New(Options{})).Check(t.Context(), CheckRequest{
		Root: examples + "/skills", Progress: func(done, total int) { updates = append(updates, [2]int{done, total}) },
	}))
	if !slices.Equal(updates, [][2]int{{1, 5}, {2, 5}, {3, 5}, {4, 5}, {5, 5}}) {
		t.Errorf("got %v", updates)
	}
}

func TestCancelledCheckReturnsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result, err := must(New(Options{})).Check(ctx, CheckRequest{Root: examples, Progress: func(int, int) { cancel() }})
	if result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestAskRejectsUnknownFlag(t *testing.T) {
	request := Request{Name: "mathmod.route", Flags: map[string][]string{"questoin": {"Q1"}}}
	_, err := must(New(Options{})).Ask(t.Context(), request)
	expected := `unknown flag "questoin"; did you mean "question"?`
	if err == nil || err.Error() != expected {
		t.Errorf("got %v, expected %s", err, expected)
	}
}

func TestWorkspacePoliciesAreCachedUntilChanged(t *testing.T) {
	evaluator, root := must(New(Options{})), t.TempDir()
	if err := os.CopyFS(root, os.DirFS(examples+"/own-pack")); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		name, content string
		findingCount  int
	}{
		{".evaluate.yaml", "{policy: rules, ignore: [rules]}", 1},
		{"rules/schemas/runbook/more.cue", "package runbook\n#Step: a!: int\n", 2},
		{"rules/schemas/runbook/more.cue", "package runbook\n#Step: a?: int\n", 1},
		{"main.rego", "package main\ndeny contains `too many` if count(input.steps) > data.max\n", 1},
		{"max.json", `{"max": 1}`, 1},
		{".evaluate.yaml", "{policy: main.rego, data: max.json}", 1},
		{"max.json", `{"max": 2}`, 0},
	} {
		if err := os.WriteFile(filepath.Join(root, step.name), []byte(step.content), 0o600); err != nil {
			t.Fatal(err)
		}
		findings := must(evaluator.Check(t.Context(), CheckRequest{Root: root})).Findings
		if len(findings) != step.findingCount {
			t.Errorf("after %s became %q: got %v, expected %d findings", step.name, step.content, findings, step.findingCount)
		}
		first, second := must(evaluator.In(root)), must(evaluator.In(root))
		if first != second {
			t.Errorf("after %s: the same policies were compiled twice", step.name)
		}
	}
}
