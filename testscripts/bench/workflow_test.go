//go:build bench

package bench

import (
	"fmt"
	"strings"
	"testing"
)

// createChainedWorkflow creates a workflow of pairs of stages. In each pair, a role produces an artifact
// with its own skill, and a reviewer accepts it.
func createChainedWorkflow(tb testing.TB, pairs int) string {
	tb.Helper()
	formatMarkdown := func(name, body string) string {
		return fmt.Sprintf("---\nname: %s\ndescription: Handles one part. Use when it comes up.\n---\n\n%s\n", name, body)
	}
	files := map[string]string{
		"part-0.md":          "The request.",
		"AGENTS.md":          "Follow `main-workflow`.\n",
		"agents/reviewer.md": formatMarkdown("reviewer", "Review."),
	}
	var components, roles, artifacts, stages, skillBody strings.Builder
	for n := 1; n <= pairs; n++ {
		fmt.Fprintf(&components, "  repo-style-%d: {kind: virtual, domain: area-%[1]d}\n", n)
		fmt.Fprintf(&roles, "  writer-%d: {write: [code]}\n", n)
		fmt.Fprintf(&artifacts, "  part-%d: {path: src/part_%[1]d.c}\n", n)
		fmt.Fprintf(&stages, "  - {id: make-%d, role: writer-%[1]d, inputs: [part-%d], outputs: [part-%[1]d], "+
			"skills: [repo-style-%[1]d], criteria: It builds.}\n", n, n-1)
		fmt.Fprintf(&stages, "  - {id: CP%d, role: reviewer, accepts: [make-%[1]d], inputs: [part-%[1]d], "+
			"min_score: 80, max_rounds: 2}\n", n)
		fmt.Fprintf(&skillBody, "Style comes from `repo-style-%d`.\n", n)
		files[fmt.Sprintf("agents/writer-%d.md", n)] = formatMarkdown(fmt.Sprint("writer-", n), "Write the part.")
		files[fmt.Sprintf("skills/repo-style-%d/SKILL.md", n)] = formatMarkdown(fmt.Sprint("repo-style-", n),
			"List each departure from the conventions.")
	}
	files["skills/main-workflow/SKILL.md"] = formatMarkdown("main-workflow", skillBody.String())
	files["cannbot-workflow.yaml"] = fmt.Sprintf("schema: 1\nname: chain\nworkflow_skill: main-workflow\n"+
		"components:\n  main-workflow: {kind: final}\n%s"+
		"roles:\n  reviewer: {write: []}\n%sartifacts:\n  part-0: {path: part-0.md, given: true}\n%sstages:\n%s",
		&components, &roles, &artifacts, &stages)
	return generateWorkspace(tb, 1, func(*generator, string) map[string]string { return files })
}
