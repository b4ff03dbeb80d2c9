package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rulegate/evaluate/engine/report"
)

// compareWithConftest implements "agree EXPECTED ARG...". It requires that evaluate reports the messages in the file
// EXPECTED, and so does conftest if "make conftest" has built it. For the path "-", both read the file stdin.txt.
func compareWithConftest(ts *testscript.TestScript, _ bool, args []string) {
	expected := ts.ReadFile(args[0])
	runAndDecode := func(result any, program ...string) {
		shellArgs := slices.Concat([]string{"-c", `"$@" < stdin.txt`, "sh"}, program, args[1:])
		_ = ts.Exec("sh", shellArgs...) // the exit code is 1 if there are findings
		ts.Check(unmarshalJSON([]byte(ts.ReadFile("stdout")), result))
	}
	requireExpected := func(program string, lines []string) {
		slices.Sort(lines)
		actual := strings.Join(lines, "")
		if actual != expected {
			ts.Fatalf("%s reported:\n%s\nexpected:\n%s", program, actual, expected)
		}
	}
	var evaluateReport report.Report
	var lines []string
	runAndDecode(&evaluateReport, "evaluate", "--format", "json", "--policy", "policy")
	for _, finding := range evaluateReport.Findings {
		lines = append(lines, fmt.Sprintln(finding.Level, finding.Message))
	}
	requireExpected("evaluate", lines)

	toolsDir, err := filepath.Abs(filepath.Join(repository, "bin", "tools"))
	ts.Check(err)
	binaries, _ := filepath.Glob(filepath.Join(toolsDir, "*", "conftest"))
	if len(binaries) == 0 {
		ts.Logf("conftest is not built, so only evaluate was compared with %s", args[0])
		return
	}
	var conftestReport []struct{ Failures, Warnings []struct{ Msg string } }
	runAndDecode(&conftestReport, binaries[0], "test", "--output", "json")
	lines = nil
	for _, file := range conftestReport {
		for _, failure := range file.Failures {
			lines = append(lines, fmt.Sprintln(report.Error, failure.Msg))
		}
		for _, warning := range file.Warnings {
			lines = append(lines, fmt.Sprintln(report.Warning, warning.Msg))
		}
	}
	requireExpected("conftest", lines)
}
