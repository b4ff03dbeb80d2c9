//go:build bench

package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/report"
)

// generateInvalidManifest returns a manifest with ten findings, so that the report is a large part of the run.
func generateInvalidManifest(_ *generator, name string) map[string]string {
	var text strings.Builder
	fmt.Fprintf(&text, "metadata: {name: %s}\nkind: StatefulSet\nspec:\n  template:\n    spec:\n      containers:\n", name)
	for c := range 3 {
		fmt.Fprintf(&text, "        - {name: part-%d, image: example.com/%s}\n", c, name)
	}
	return map[string]string{name + ".yaml": text.String()}
}

// measureReportFormats compares each format with the same run with every finding waived.
func measureReportFormats(t *testing.T) {
	const findings = 10_000
	dir := generateWorkspace(t, findings/10, generateInvalidManifest)
	formats := report.FormatNames()
	calls := []invocation{newEvaluateInvocation(dir, "--policy", getPolicyPath(t), "--skip", "policy")}
	for _, format := range formats {
		calls = append(calls, newEvaluateInvocation(dir, "--policy", getPolicyPath(t), "--format", format))
	}
	measurements := measureInvocations(t, 11, calls...)
	allWaived, byFormat := measurements[0], measurements[1:]
	count := len(readJSONFile[report.Report](t, byFormat[slices.Index(formats, "json")].Output).Findings)
	if count != findings {
		t.Fatalf("there are %d findings, expected %d", count, findings)
	}
	printTableHeader("Format, 10,000 findings", "Time", "Ratio to the run with all findings waived")
	fmt.Printf("| All findings waived | %.1f ms | 1.00 |\n", allWaived.Milliseconds)
	for i, result := range byFormat {
		ratio := result.Milliseconds / allWaived.Milliseconds
		fmt.Printf("| `%s` | %.1f ms | %.2f |\n", formats[i], result.Milliseconds, ratio)
	}
}
