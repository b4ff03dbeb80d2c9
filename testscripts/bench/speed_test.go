//go:build bench

package bench

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/rulegate/evaluate/engine/report"
)

// TestSpeed prints the tables of the docs' page on speed. It asserts that the results are correct, but no timing.
func TestSpeed(t *testing.T) {
	fmt.Printf("%d cores, %s\n", runtime.NumCPU(), runtime.Version())
	t.Run("conftest", compareWithConftest)
	t.Run("commands", measureCommands)
	t.Run("mutation", measureMutationTesting)
	t.Run("interfaces", measureInterfaces)
	t.Run("growth", measureScaling)
	t.Run("libraries", compareWithLibraries)
	t.Run("reports", measureReportFormats)
}

// job is one row of the table of commands.
type job struct {
	name string
	measurement
	// conftestMilliseconds is the time of conftest on one manifest, measured in the same rounds.
	conftestMilliseconds float64
}

func measureCommands(t *testing.T) {
	jobs := slices.Concat(measurePluginJobs(t), measureTestgenJobs(t), measureMathmodJobs(t), measureHookJobs(t))
	printTableHeader("Job", "Time", "conftest on one manifest", "Ratio to conftest")
	for _, job := range jobs {
		fmt.Printf("| %s | %.1f ms | %.1f ms | %.2f |\n",
			job.name, job.Milliseconds, job.conftestMilliseconds, job.Milliseconds/job.conftestMilliseconds)
	}
}

func newConftestInvocation(t *testing.T, dir string) invocation {
	t.Helper()
	argv := []string{*conftestBinary, "test", "--output", "json", "--policy", getPolicyPath(t), "."}
	return invocation{Dir: dir, Argv: argv}
}

// measureJobs interleaves calls with conftest on one manifest. It returns a job for each of the first len(names) calls.
func measureJobs(t *testing.T, rounds int, names []string, calls ...invocation) (jobs []job) {
	t.Helper()
	peer := newConftestInvocation(t, generateWorkspace(t, 1, generateManifest))
	measurements := measureInvocations(t, rounds, append(calls, peer)...)
	for i, name := range names {
		jobs = append(jobs, job{name, measurements[i], measurements[len(calls)].Milliseconds})
	}
	return jobs
}

func getPolicyPath(tb testing.TB) string {
	tb.Helper()
	name, err := filepath.Abs("main.rego")
	requireNoError(tb, err)
	return name
}

func compareWithConftest(t *testing.T) {
	printTableHeader("Job", "Time", "Memory", "conftest's time", "conftest's memory",
		"Time ratio to conftest", "Memory ratio to conftest")
	measureBoth := func(name string, rounds, manifestCount int) (evaluate, conftest measurement) {
		dir := generateWorkspace(t, manifestCount, generateManifest)
		measurements := measureInvocations(t, rounds,
			newEvaluateInvocation(dir, "--format", "json", "--policy", getPolicyPath(t), "."),
			newConftestInvocation(t, dir))
		evaluate, conftest = measurements[0], measurements[1]
		fmt.Printf("| %s | %s | %s | %.3f | %.2f |\n", name, evaluate, conftest,
			evaluate.Milliseconds/conftest.Milliseconds, evaluate.Mebibytes/conftest.Mebibytes)
		return evaluate, conftest
	}
	evaluate, conftest := measureBoth("10,000 manifests", 7, 10_000)
	requireSameFindings(t, evaluate, conftest)
	measureBoth("One manifest", 101, 1)
}

func requireSameFindings(t *testing.T, evaluate, conftest measurement) {
	t.Helper()
	var actual, expected []string
	for _, finding := range readJSONFile[report.Report](t, evaluate.Output).Findings {
		actual = append(actual, fmt.Sprintln(finding.Path, finding.Level, finding.Message))
	}
	type conftestResult struct {
		Filename           string
		Failures, Warnings []struct{ Msg string }
	}
	for _, file := range readJSONFile[[]conftestResult](t, conftest.Output) {
		for _, failure := range file.Failures {
			expected = append(expected, fmt.Sprintln(file.Filename, report.Error, failure.Msg))
		}
		for _, warning := range file.Warnings {
			expected = append(expected, fmt.Sprintln(file.Filename, report.Warning, warning.Msg))
		}
	}
	slices.Sort(actual)
	slices.Sort(expected)
	if len(actual) == 0 || !slices.Equal(actual, expected) {
		t.Fatalf("the %d findings of evaluate differ from the %d of conftest", len(actual), len(expected))
	}
}
