package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
)

type workflowStage struct {
	ID        string   `json:"id"`
	Role      string   `json:"role"`
	Criteria  string   `json:"criteria"`
	Inputs    []string `json:"inputs,omitempty"`
	Outputs   []string `json:"outputs,omitempty"`
	Accepts   []string `json:"accepts,omitempty"`
	BackTo    []string `json:"back_to,omitempty"`
	MaxRounds int      `json:"max_rounds,omitempty"`
}

// generateStages gives each work stage one output, which has the stage's name.
func generateStages(random *rand.Rand) (stages []workflowStage) {
	var work []string
	pickSubset := func() []string {
		return slices.DeleteFunc(slices.Clone(work), func(string) bool { return random.IntN(2) == 0 })
	}
	for i := range 4 + random.IntN(3) {
		stage := workflowStage{
			ID: fmt.Sprint("s", i), Role: "worker", Criteria: "Done.",
			Inputs: pickSubset(), MaxRounds: 1 + random.IntN(2),
		}
		if i > 0 && random.IntN(3) == 0 {
			stage.Accepts = []string{work[random.IntN(len(work))]}
			stage.BackTo = stage.Accepts
		} else {
			stage.Outputs = []string{stage.ID}
			stage.BackTo = pickSubset()
			work = append(work, stage.ID)
		}
		stages = append(stages, stage)
	}
	return stages
}

// workflowModel is a reference implementation of the documented state machine, independent of the pack.
type workflowModel struct {
	stages []workflowStage
	// actors maps each completed stage to the agent that completed it.
	actors        map[string]string
	rounds, extra map[string]int
	// workers contains each {stage, agent} of any round.
	workers map[[2]string]bool
	// pausedAt is "" unless the run is paused.
	pausedAt string
	backTo   string
}

func (m *workflowModel) currentStage() *workflowStage {
	i := slices.IndexFunc(m.stages, func(stage workflowStage) bool { return m.actors[stage.ID] == "" })
	if i >= 0 {
		return &m.stages[i]
	}
	return nil
}

func (m *workflowModel) listPrerequisites(index int) []string {
	stage := m.stages[index]
	needs := slices.Concat(stage.Inputs, stage.Accepts)
	for _, check := range m.stages[:index] {
		if len(check.Accepts) > 0 && slices.Contains(stage.Inputs, check.Accepts[0]) {
			needs = append(needs, check.ID)
		}
	}
	return needs
}

func (m *workflowModel) listDueStages() (due []workflowStage) {
	isOpen := func(id string) bool { return m.actors[id] == "" }
	for i, stage := range m.stages {
		if isOpen(stage.ID) && !slices.ContainsFunc(m.listPrerequisites(i), isOpen) {
			due = append(due, stage)
		}
	}
	return due
}

func (m *workflowModel) rollBack(target string) {
	reopened := map[string]bool{target: true}
	for i, stage := range m.stages {
		if reopened[stage.ID] || slices.ContainsFunc(m.listPrerequisites(i), func(id string) bool { return reopened[id] }) {
			reopened[stage.ID] = true
			delete(m.actors, stage.ID)
		}
	}
}

func findStage(stages []workflowStage, id string) *workflowStage {
	i := slices.IndexFunc(stages, func(stage workflowStage) bool { return stage.ID == id })
	if i >= 0 {
		return &stages[i]
	}
	return nil
}

type transition struct {
	action, stage, by, to string
	extra                 int
}

func (m *workflowModel) pickTransition(random *rand.Rand) transition {
	due := m.listDueStages()
	current := due[random.IntN(len(due))]
	actions := []string{"submit", "submit", "escalate"}
	if len(current.Accepts) > 0 {
		actions = []string{"accept", "reject"}
	}
	if m.pausedAt != "" {
		actions = []string{"resume"}
	}
	next := transition{stage: current.ID, by: fmt.Sprint("agent", random.IntN(5)), to: "s0", extra: random.IntN(2)}
	if len(current.BackTo) > 0 {
		next.to = current.BackTo[random.IntN(len(current.BackTo))]
	}
	switch random.IntN(10) {
	case 0:
		actions = []string{"submit", "accept", "reject", "escalate", "pause", "pause", "resume"}
	case 1:
		next.stage = m.stages[random.IntN(len(m.stages))].ID
	}
	next.action = actions[random.IntN(len(actions))]
	return next
}

func (step transition) buildFlags() map[string][]string {
	switch step.action {
	case "pause":
		return map[string][]string{"reason": {"why"}}
	case "resume":
		return map[string][]string{"by": {"user"}, "extra-rounds": slices.Repeat([]string{strconv.Itoa(step.extra)}, step.extra)}
	case "reject", "escalate":
		return map[string][]string{"stage": {step.stage}, "by": {step.by}, "to": {step.to}, "reason": {"why"}}
	}
	return map[string][]string{"stage": {step.stage}, "by": {step.by}}
}

// applyTransition returns the refusal's code, or "".
func (m *workflowModel) applyTransition(step transition) string {
	current := findStage(m.listDueStages(), step.stage)
	switch {
	case step.action == "resume":
		return m.resumeRun(step.extra)
	case m.pausedAt != "":
		return "paused"
	case step.action == "pause":
		m.pausedAt, m.backTo = m.currentStage().ID, ""
		return ""
	case current == nil:
		return "wrong-stage"
	case (step.action == "accept" || step.action == "reject") != (len(current.Accepts) > 0):
		return "wrong-kind"
	case len(current.Accepts) > 0 && m.workers[[2]string{current.Accepts[0], step.by}]:
		return "self-acceptance"
	case step.action == "submit" || step.action == "accept":
		m.actors[current.ID] = step.by
	case !slices.Contains(current.BackTo, step.to):
		return "bad-target"
	case m.countRoundsLeft(current.ID) == 1:
		m.rounds[current.ID]++
		m.pausedAt, m.backTo = current.ID, step.to
	default:
		m.rounds[current.ID]++
		m.rollBack(step.to)
	}
	m.workers[[2]string{current.ID, step.by}] = true
	return ""
}

func (m *workflowModel) countRoundsLeft(id string) int {
	return findStage(m.stages, id).MaxRounds + m.extra[id] - m.rounds[id]
}

func (m *workflowModel) resumeRun(extra int) string {
	if m.pausedAt == "" {
		return "not-paused"
	}
	if m.countRoundsLeft(m.pausedAt)+extra < 1 {
		return "bound-reached"
	}
	m.extra[m.pausedAt] += extra
	m.pausedAt = ""
	m.rollBack(m.backTo)
	return ""
}
