//go:build bench

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// createMutationRun creates a testgen run of one source of 200 lines, with a test for each function.
func createMutationRun(t *testing.T, threshold string) string {
	t.Helper()
	const functionCount = 25
	source, tests := new(strings.Builder), new(strings.Builder)
	tests.WriteString("import fees\n")
	for i := range functionCount {
		fmt.Fprintf(source, "def fee%d(amount, rate):\n    if amount < 0:\n        raise ValueError(amount)\n"+
			"    if amount > 100 and rate:\n        return amount * rate + %d\n    return amount\n\n\n", i, i+1)
		fmt.Fprintf(tests, "\n\ndef test_fee%d():\n    assert [fees.fee%[1]d(n, 2) for n in (0, 100, 101)] == [0, 100, %d]\n"+
			"    pytest.raises(ValueError, fees.fee%[1]d, -1, 2)\n", i, 203+i)
	}
	root := t.TempDir()
	requireNoError(t, os.WriteFile(filepath.Join(root, "fees.py"), []byte(source.String()), 0o600))
	runAction := newActionRunner(t, "testgen", root)
	runAction("scan", nil)
	runAction("init", map[string][]string{"mutation-threshold": {threshold}})
	requireNoError(t, os.WriteFile(filepath.Join(root, feesTestFile), []byte("import pytest\n"+tests.String()), 0o600))
	return root
}

const feesTestFile = "test/generated_unit/test_fees.py"

// measureMutationTesting compares a run that has mutants with a plain run, and with one pytest process for each mutant.
func measureMutationTesting(t *testing.T) {
	if exec.CommandContext(t.Context(), "python3", "-c", "import pytest, pytest_cov").Run() != nil {
		t.Skip("python3 lacks pytest or pytest-cov")
	}
	mutatedRoot, plainRoot := createMutationRun(t, "60"), createMutationRun(t, "0")
	args := []string{"do", "testgen.run", "--test-file", feesTestFile, "--output", ".test/run_results/fees_py.json"}
	// The process runs only one covering test, which is the least that a process for one mutant could do.
	pytestArgv := []string{"python3", "-B", "-m", "pytest", "-qx", "-p", "no:cacheprovider", feesTestFile + "::test_fee0"}
	measurements := measureInvocations(t, 3,
		newEvaluateInvocation(mutatedRoot, args...),
		newEvaluateInvocation(plainRoot, args...),
		invocation{Dir: plainRoot, Argv: pytestArgv})
	mutated, plain, process := measurements[0].Milliseconds, measurements[1].Milliseconds, measurements[2].Milliseconds

	answer := readJSONFile[struct {
		Mutation struct {
			Caught int `json:"caught"`
			Total  int `json:"total"`
		} `json:"mutation"`
	}](t, measurements[0].Output)
	mutantCount := answer.Mutation.Total
	if mutantCount == 0 || answer.Mutation.Caught != mutantCount {
		t.Fatalf("%d of %d mutants were caught, expected all", answer.Mutation.Caught, mutantCount)
	}
	printTableHeader("Job", "Time", "Plain `run`", "Ratio to a plain `run`", "One pytest process per mutant", "Speed-up")
	processes := process * float64(mutantCount)
	fmt.Printf("| `do testgen.run`, 200 lines, %d counted mutants | %.0f ms | %.0f ms | %.1f | %.0f ms | %.1f |\n",
		mutantCount, mutated, plain, mutated/plain, processes, processes/mutated)
}
