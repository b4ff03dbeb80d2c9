//go:build bench

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// generateChainedQuestions returns a project in which each question depends on the previous one,
// and has two routes and a probe.
func generateChainedQuestions(questions int) map[string]string {
	card, graph, signatures := "questions:\n", "questions:\n", "questions:\n"
	files := map[string]string{
		"project.yaml":                     fmt.Sprintf("{contest: OTHER, year: 2030, problem: A, questions: %d}", questions),
		"input/problem.txt":                "Find the cheapest plan.",
		".mathmod/external_anchor.md":      "https://example.org/notes",
		".mathmod/ambiguity_registry.yaml": "ambiguities: []",
		".mathmod/assumption_ledger.yaml":  "assumptions: []",
		".mathmod/constraint_registry.yaml": "constraints: [{id: C1, questions: [Q1], definition: x < 9, " +
			"solve: a bound, artifacts: [a], acceptance: [b]}]",
	}
	const assessed = `"fit": "good", "data_support": "enough", "validation": "by hand", ` +
		`"cost": "low", "risk": "low", "fallback": "b0"`
	var probes []string
	for n := 1; n <= questions; n++ {
		upstream := ""
		if n > 1 {
			upstream = fmt.Sprint("Q", n-1)
		}
		card += fmt.Sprintf("  Q%d: {statement: Find the cheapest plan., output: a table, constraints: [], red_lines: []}\n", n)
		graph += fmt.Sprintf("  Q%d: {depends_on: [%s], consumes: [], produces: []}\n", n, upstream)
		signatures += fmt.Sprintf("  Q%d: {objective: optimize, decision_type: integer, "+
			"time_structure: stages, relation_structure: linear,\n"+
			"    risk: {ambiguity: low, consequence: medium, model_uncertainty: medium}}\n", n)
		probes = append(probes, fmt.Sprintf(`{"id": "P%d", "question": "Q%[1]d", "finding": "it solves"}`, n))
		files[fmt.Sprintf("Q%d.json", n)] = fmt.Sprintf(`{"summary": "done", "probe_ids": ["P%d"]}`, n)
		files[fmt.Sprintf(".mathmod/routes/Q%d.json", n)] = fmt.Sprintf(`{"baselines": [{"id": "b0"}], "proposal": "c1",
"candidates": [
{"id": "c1", "method_id": "milp", %s, "routing_evidence_ids": ["milp.core"], "probe_evidence_ids": ["P%d"]},
{"id": "c2", "method_id": "dynamic-programming", %[1]s,
 "routing_evidence_ids": ["dynamic-programming.staged"], "rejection_reason": "slower"}]}`, assessed, n)
	}
	files[".mathmod/problem_card.yaml"] = card
	files[".mathmod/question_graph.yaml"] = graph
	files[".mathmod/problem_signature.yaml"] = signatures
	files[".mathmod/probes.json"] = `{"probes": [` + strings.Join(probes, ", ") + "]}"
	return files
}

// createFrozenProject returns a project with every route frozen, so that the first computation is ready.
func createFrozenProject(tb testing.TB, questions int) string {
	tb.Helper()
	root := generateWorkspace(tb, 1, func(*generator, string) map[string]string { return generateChainedQuestions(questions) })
	runAction := newActionRunner(tb, "mathmod", root)
	runAction("ingest", map[string][]string{"path": {"input/problem.txt"}, "type": {"statement"}, "source": {"generated"}})
	for _, action := range []string{"data-card", "plan", "protocol-init"} {
		runAction(action, nil)
	}
	for _, kind := range []string{"ANALYST:anchor", "ANALYST:strategy", "PROBER:diagnostic_probe", "ANALYST:reconsider"} {
		for n := 1; n <= questions; n++ {
			flags := map[string][]string{"task-id": {fmt.Sprintf("Q%d:%s", n, kind)}, "worker": {"w"}}
			runAction("claim", flags)
			flags["result-json"] = []string{filepath.Join(root, fmt.Sprintf("Q%d.json", n))}
			runAction("complete", flags)
		}
	}
	return root
}

// measureMathmodJobs claims a computation, the slowest kind of claim, and releases it for the next round.
func measureMathmodJobs(t *testing.T) []job {
	t.Helper()
	root := createFrozenProject(t, 6)
	const task = "--task-id=Q1:COMPUTER:compute"
	jobs := measureJobs(t, 31, []string{"`ask mathmod.next`, 6 questions", "`do mathmod.claim`, 6 questions"},
		newEvaluateInvocation(root, "ask", "mathmod.next"),
		newEvaluateInvocation(root, "do", "mathmod.claim", task, "--worker=w"),
		newEvaluateInvocation(root, "do", "mathmod.fail", task, "--worker=w", "--retry", "--reason=again"))
	if claimed, err := os.ReadFile(jobs[1].Output); err != nil || !strings.Contains(string(claimed), `"packet"`) {
		t.Fatalf("the claim returned %s (%v)", claimed, err)
	}
	callTool := startMCPTool(t, newEvaluateInvocation(root, "mcp", "mathmod"), "next_task")
	served := measurement{Milliseconds: measureWarm(501, callTool)}
	return append(jobs, job{"`next_task` over MCP, warm, 6 questions", served, jobs[0].conftestMilliseconds})
}
