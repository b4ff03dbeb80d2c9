package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rulegate/evaluate/engine"
)

// mathmodProject is the example project after planning, with the files that are needed to complete its tasks.
type mathmodProject struct {
	*testing.T
	engine *engine.Engine
	root   string
	clock  time.Time
}

type taskAnswer struct {
	Error   string   `json:"error"`
	LeaseID string   `json:"lease_id"`
	Ready   []string `json:"ready"`
	Valid   bool     `json:"valid"`
}

var projectQuestions = []string{"Q1", "Q2", "Q3"}

func newMathmodProject(t *testing.T, eng *engine.Engine) *mathmodProject {
	t.Helper()
	p := &mathmodProject{T: t, engine: eng, root: t.TempDir(), clock: time.Date(2030, 5, 1, 8, 0, 0, 0, time.UTC)}
	p.requireNoError(os.CopyFS(p.root, os.DirFS(filepath.Join(repository, "testscripts", "workspaces", "mathmod"))))
	p.requireNoError(os.Mkdir(filepath.Join(p.root, "src"), 0o750))
	p.writeFile("src/solve.sh", `echo 1 > "results/$1.csv"`)
	contract := "rules: []\nartifacts:\n"
	for i, question := range projectQuestions {
		contract += fmt.Sprintf("  - {path: results/%s.csv, question: %[1]s}\n", question)
		p.writeFile(question+"-run.json", fmt.Sprintf(
			`{"run_id": %q, "questions": [%[1]q], "argv": ["sh", "src/solve.sh", %[1]q], "inputs": [], `+
				`"outputs": ["results/%[1]s.csv"]}`, question))
		p.writeFile(question+"-handoff.json", fmt.Sprintf(
			`{"summary": "done", "run_ids": [%q], "probe_ids": %s}`, question, []string{`[]`, `["P1"]`, `["P2", "P3"]`}[i]))
	}
	p.writeFile(".mathmod/result_contract.yaml", contract)
	for _, action := range []string{"plan", "protocol-init"} {
		answer := p.runCommand(eng.Do, action)
		if answer.Error != "" {
			t.Fatalf("%s: %s", action, answer.Error)
		}
	}
	return p
}

func (p *mathmodProject) requireNoError(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *mathmodProject) writeFile(name, text string) {
	p.requireNoError(os.WriteFile(filepath.Join(p.root, name), []byte(text), 0o600))
}

func (p *mathmodProject) readFiles() map[string]string {
	files, fsys := map[string]string{}, os.DirFS(p.root)
	p.requireNoError(fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(fsys, name) // a directory has no content
		files[name] = string(content)
		return err
	}))
	return files
}

type verbFunc func(context.Context, engine.Request) (engine.Answer, error)

// runCommand takes flags as alternating names and values. It requires that a refusal changes no file.
func (p *mathmodProject) runCommand(verb verbFunc, name string, flags ...string) (answer taskAnswer) {
	request := engine.Request{Name: "mathmod." + name, Root: p.root, Now: p.clock, Flags: map[string][]string{}}
	for pair := range slices.Chunk(flags, 2) {
		request.Flags[pair[0]] = pair[1:]
	}
	before := p.readFiles()
	response, err := verb(p.Context(), request)
	p.requireNoError(err)
	p.requireNoError(unmarshalJSON(response.JSON, &answer))
	p.Log(name, flags, answer)
	if answer.Error != "" && !maps.Equal(before, p.readFiles()) {
		p.Fatalf("%s was refused, and changed a file", name)
	}
	return answer
}

// protocolState is the stored state that the invariants refer to.
type protocolState struct {
	plan struct {
		Tasks []struct {
			ID    string   `json:"task_id"`
			Needs []string `json:"depends_on"`
		}
	}
	execution struct {
		Applied int `json:"applied_epoch"`
		Tasks   map[string]struct {
			Status   string
			Attempts int
			Worker   string `json:"worker_id"`
		}
	}
	state struct {
		Epoch    int            `json:"validity_epoch"`
		Strategy map[string]int `json:"strategy_epochs"`
	}
	// frozenAt contains the strategy epoch of each stored selection.
	frozenAt map[string]int
}

func (p *mathmodProject) readProtocolState() (stored protocolState) {
	files := p.readFiles()
	targets := map[string]any{"execution_plan": &stored.plan, "execution_state": &stored.execution, "state": &stored.state}
	for name, target := range targets {
		if text, exists := files[".mathmod/"+name+".json"]; exists {
			p.requireNoError(unmarshalJSON([]byte(text), target))
		}
	}
	stored.frozenAt = map[string]int{}
	for _, question := range projectQuestions {
		var route struct {
			Selection *struct {
				Epoch int `json:"strategy_epoch"`
			}
		}
		p.requireNoError(unmarshalJSON([]byte(files[".mathmod/routes/"+question+".json"]), &route))
		if route.Selection != nil {
			stored.frozenAt[question] = route.Selection.Epoch
		}
	}
	return stored
}

// walker runs random actions, and tracks the leases that its workers were granted.
type walker struct {
	*mathmodProject
	random  *rand.Rand
	holders map[string]string
	leases  map[string]bool
	// successCounts counts the calls of each action that were not refused.
	successCounts map[string]int
}

func (w *walker) pickOne(choices ...string) string { return choices[w.random.IntN(len(choices))] }

// pickTask prefers the tasks that have status, on which an action can succeed.
func (w *walker) pickTask(stored protocolState, status string) string {
	var all, preferred []string
	for _, task := range stored.plan.Tasks {
		all = append(all, task.ID)
		if stored.execution.Tasks[task.ID].Status == status {
			preferred = append(preferred, task.ID)
		}
	}
	if len(preferred) == 0 || w.random.IntN(10) == 0 {
		return w.pickOne(all...)
	}
	return w.pickOne(preferred...)
}

func (w *walker) runAction(action string, flags ...string) (taskAnswer, bool) {
	answer := w.runCommand(w.engine.Do, action, flags...)
	if answer.Error == "" {
		w.successCounts[action]++
	}
	return answer, answer.Error == ""
}

func (w *walker) runRandomStep(stored protocolState) {
	running := w.pickTask(stored, "RUNNING")
	question, _, _ := strings.Cut(running, ":")
	worker := w.pickOne("other-worker", w.holders[running], w.holders[running], w.holders[running], w.holders[running])
	var ended bool
	roll := w.random.IntN(100)
	switch {
	case stored.execution.Applied < stored.state.Epoch && roll < 50:
		w.runAction("apply-invalidation")
	case roll < 40:
		w.claimTask(w.pickTask(stored, "READY"))
	case roll < 86:
		if strings.HasSuffix(running, ":compute") {
			w.runAction("compute", "spec", filepath.Join(w.root, question+"-run.json"))
		}
		_, ended = w.runAction("complete", "task-id", running, "worker", worker,
			"result-json", filepath.Join(w.root, question+"-handoff.json"))
	case roll < 90:
		_, ended = w.runAction("fail", "task-id", running, "worker", worker, "reason", "stuck",
			"retry", w.pickOne("true", "true", "false"))
	case roll < 94:
		w.clock = w.clock.Add(time.Duration(w.random.IntN(120)) * time.Minute)
		w.runAction("reclaim", "task-id", running, "expected-attempt", fmt.Sprint(stored.execution.Tasks[running].Attempts))
	case roll < 98:
		w.runAction("invalidate", "question", w.pickOne(projectQuestions...),
			"from-stage", w.pickOne("S1", "S2", "S2", "S3", "S6"), "reason", "changed")
	default:
		w.writeFile(".mathmod/assumption_ledger.yaml", "assumptions: []\nedition: "+w.pickOne("1", "2"))
		if _, planned := w.runAction("plan"); !planned {
			w.clock = w.clock.Add(time.Hour)
			w.runAction("plan")
		}
	}
	if ended && worker != w.holders[running] {
		w.Fatalf("%s ended %s, whose lease belongs to %s", worker, running, w.holders[running])
	}
}

func (w *walker) claimTask(id string) {
	worker := w.pickOne("ana", "ben", "chao")
	if answer, claimed := w.runAction("claim", "task-id", id, "worker", worker); claimed {
		if w.holders[id] != "" || w.leases[answer.LeaseID] {
			w.Fatalf("%s got the lease %s, which belongs to %q or was granted before", worker, answer.LeaseID, w.holders[id])
		}
		w.holders[id] = worker
		w.leases[answer.LeaseID] = true
	}
}

func (w *walker) checkInvariants(stored protocolState) {
	for _, task := range stored.plan.Tasks {
		row := stored.execution.Tasks[task.ID]
		if row.Status != "RUNNING" {
			delete(w.holders, task.ID)
		} else if row.Worker != w.holders[task.ID] {
			w.Fatalf("%s is stored as held by %s, but was granted to %s", task.ID, row.Worker, w.holders[task.ID])
		}
		for _, need := range task.Needs {
			if (row.Status == "RUNNING" || row.Status == "DONE") && stored.execution.Tasks[need].Status != "DONE" {
				w.Fatalf("%s is %s before %s is done", task.ID, row.Status, need)
			}
		}
	}
	for question, epoch := range stored.frozenAt {
		if epoch == stored.state.Strategy[question] {
			continue
		}
		isPending := stored.execution.Applied < stored.state.Epoch
		if !isPending || w.runCommand(w.engine.Ask, "validate-route", "question", question, "mode", "frozen").Valid {
			w.Fatalf("the selection of %s is still valid after its invalidation", question)
		}
	}
}

func TestRandomActionsPreserveTaskInvariants(t *testing.T) {
	const walkCount, stepCount = 3, 110
	eng, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	successCounts := map[string]int{}
	for seed := range uint64(walkCount) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &walker{
				mathmodProject: newMathmodProject(t, eng), random: rand.New(rand.NewPCG(seed, 0)),
				holders: map[string]string{}, leases: map[string]bool{}, successCounts: successCounts,
			}
			for range stepCount {
				w.runRandomStep(w.readProtocolState())
				w.checkInvariants(w.readProtocolState())
			}
		})
	}
	actions := []string{"claim", "complete", "compute", "fail", "reclaim", "invalidate", "apply-invalidation", "plan"}
	for _, action := range actions {
		if successCounts[action] == 0 {
			t.Errorf("no %s succeeded, so the random walks do not test it", action)
		}
	}
}

func TestExactlyOneConcurrentProcessClaimsTask(t *testing.T) {
	const processCount, id = 8, "Q1:ANALYST:anchor"
	eng, err := engine.New(engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	project := newMathmodProject(t, eng)
	answers := make([]taskAnswer, processCount)
	var group sync.WaitGroup
	for i := range answers {
		group.Go(func() {
			claim := exec.CommandContext(t.Context(), "evaluate", "do", "mathmod.claim",
				"--task-id", id, "--worker", fmt.Sprint(i))
			claim.Dir = project.root
			output, _ := claim.Output() // all but one exit with 1
			if err := unmarshalJSON(output, &answers[i]); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	row := project.readProtocolState().execution.Tasks[id]
	for i, answer := range answers {
		expected := "TASK_NOT_READY"
		if row.Worker == fmt.Sprint(i) {
			expected = ""
		}
		if answer.Error != expected {
			t.Errorf("worker %d got %q, expected %q, since the task is held by %s", i, answer.Error, expected, row.Worker)
		}
	}
	if row.Status != "RUNNING" || row.Attempts != 1 {
		t.Errorf("the task is %s at attempt %d", row.Status, row.Attempts)
	}
}
