package main

import (
	"encoding/json/v2"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rulegate/evaluate/engine"
)

// Random transitions on random workflows match workflowModel. A refused transition changes nothing, and
// after each accepted one, the only finding of the state gate is that the run is unfinished.
func TestWorkflowActionsFollowTheStateMachine(t *testing.T) {
	const workflowCount, maxTransitions = 8, 40
	eng, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for seed := range uint64(workflowCount) {
		random := rand.New(rand.NewPCG(seed, 0))
		model := &workflowModel{
			stages: generateStages(random), workers: map[[2]string]bool{},
			actors: map[string]string{}, rounds: map[string]int{}, extra: map[string]int{},
		}
		run := workflowRun{t, eng, t.TempDir()}
		run.startWorkflow(model.stages)
		for turn := 0; turn < maxTransitions && model.currentStage() != nil; turn++ {
			next, before := model.pickTransition(random), run.readState()
			t.Logf("seed %d: %+v", seed, next)
			if next.action == "submit" && findStage(model.listDueStages(), next.stage) != nil {
				run.writeFile(".cannbot/"+next.stage, fmt.Sprint(turn))
			}
			expected := model.applyTransition(next)
			got := run.runAction(next.action, next.buildFlags())
			if got != expected || (got != "" && run.readState() != before) {
				t.Fatalf("refusal %q, expected %q; the state was %s and is %s", got, expected, before, run.readState())
			}
			if expected == "" {
				run.requireState(model)
				run.requireValidState(model.currentStage() == nil)
			}
			seen[expected] = true
		}
		seen["done"] = seen["done"] || model.currentStage() == nil
	}
	for _, outcome := range []string{"done", "paused", "bound-reached", "wrong-stage", "self-acceptance", "bad-target"} {
		if !seen[outcome] {
			t.Errorf("no run had the outcome %s", outcome)
		}
	}
}

type workflowRun struct {
	*testing.T
	engine *engine.Engine
	root   string
}

func (r workflowRun) requireNoError(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r workflowRun) writeFile(name, content string) {
	r.requireNoError(os.MkdirAll(filepath.Dir(filepath.Join(r.root, name)), 0o750))
	r.requireNoError(os.WriteFile(filepath.Join(r.root, name), []byte(content), 0o600))
}

func (r workflowRun) readState() string {
	return read(r.T, filepath.Join(r.root, ".cannbot", "state.json"))
}

func (r workflowRun) startWorkflow(stages []workflowStage) {
	artifacts := map[string]map[string]string{}
	for _, stage := range stages {
		artifacts[stage.ID] = map[string]string{"path": ".cannbot/" + stage.ID}
	}
	manifest, err := json.Marshal(map[string]any{
		"schema": 1, "name": "random", "roles": map[string]struct{}{"worker": {}},
		"artifacts": artifacts, "stages": stages,
	}, json.Deterministic(true))
	r.requireNoError(err)
	r.writeFile("cannbot-workflow.yaml", string(manifest))
	r.writeFile("agents/worker.md", "Work.")
	refusal := r.runAction("start", map[string][]string{"operator": {"it"}})
	if refusal != "" {
		r.Fatalf("%s: %s", refusal, manifest)
	}
}

// runAction returns the refusal's code, or "".
func (r workflowRun) runAction(action string, flags map[string][]string) string {
	answer, err := r.engine.Do(r.Context(), engine.Request{Name: "workflow." + action, Root: r.root, Flags: flags})
	r.requireNoError(err)
	var refusal struct {
		Error string `json:"error"`
	}
	r.requireNoError(unmarshalJSON(answer.JSON, &refusal))
	return refusal.Error
}

func (r workflowRun) requireState(model *workflowModel) {
	var state struct {
		Completed []string          `json:"completed_stages"`
		Actors    map[string]string `json:"actors"`
		Rounds    map[string]int    `json:"rounds"`
		Blocked   *struct{}         `json:"blocked"`
	}
	r.requireNoError(unmarshalJSON([]byte(r.readState()), &state))
	if !slices.Equal(state.Completed, slices.Sorted(maps.Keys(model.actors))) || !maps.Equal(state.Actors, model.actors) ||
		!maps.Equal(state.Rounds, model.rounds) || (state.Blocked != nil) != (model.pausedAt != "") {
		r.Fatalf("the state is %s, expected %+v", r.readState(), model)
	}
}

func (r workflowRun) requireValidState(done bool) {
	result, err := r.engine.Check(r.Context(), engine.CheckRequest{Root: r.root, Gates: []string{"workflow/state"}})
	r.requireNoError(err)
	var ruleIDs []string
	for _, finding := range result.Findings {
		ruleIDs = append(ruleIDs, finding.Rule)
	}
	var expected []string
	if !done {
		expected = []string{"workflow/state/unfinished"}
	}
	if !slices.Equal(ruleIDs, expected) {
		r.Fatalf("the gate reports %v in %s", ruleIDs, r.readState())
	}
}
