//go:build bench

package bench

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	functionsPerModule = 8
	processFile        = "test/generated_unit/generate_process.json"
)

// generateTestedModule returns a Python module, with the files that a sub-agent and pytest would write for it.
func generateTestedModule(_ *generator, name string) map[string]string {
	name = strings.ReplaceAll(name, "-", "_")
	var source, tests, junit strings.Builder
	var functions, lines, branches []string
	for i := range functionsPerModule {
		fmt.Fprintf(&source, "def f%d(n):\n    if n > %d:\n        return n\n    return 0\n", i, i)
		top := 4*i + 1
		lines = append(lines, fmt.Sprintf("%d, %d, %d, %d", top, top+1, top+2, top+3))
		branches = append(branches, fmt.Sprintf("[%d, %d], [%d, %d]", top+1, top+2, top+1, top+3))
		var cases []string
		for _, dimension := range []string{"functional", "boundary"} {
			test := fmt.Sprintf("test_f%d_%s", i, dimension)
			fmt.Fprintf(&tests, "# CASE_ID: %s_01\ndef %s():\n    assert %s.f%d(99) == 99\n\n", dimension, test, name, i)
			fmt.Fprintf(&junit, `<testcase classname="test.generated_unit.app.test_%s" name=%q time="0.001"/>`, name, test)
			cases = append(cases, fmt.Sprintf(
				`{"id": "%s_01", "dimension": %[1]q, "test_name": %q, "status": "passed"}`, dimension, test))
		}
		functions = append(functions, fmt.Sprintf(`"f%d": {"cases": [%s]}`, i, strings.Join(cases, ", ")))
	}
	path, slug := "app/"+name+".py", "app_"+name+"_py"
	testPath, raw := "test/generated_unit/app/test_"+name+".py", ".test/raw/"+slug
	return map[string]string{
		path:                                 source.String(),
		testPath:                             "from app import " + name + "\n\n" + tests.String(),
		".test/bug_shards/" + slug + ".json": `{"bugs": []}`,
		".test/state_shards/" + slug + ".json": fmt.Sprintf(`{"last_round": 1, "files": {%q: {"functions": {%s}}}}`,
			path, strings.Join(functions, ", ")),
		raw + "/mutation.json": fmt.Sprintf(`{"files": {%q: {"mutants": [
{"function": "f0", "line": 3, "kind": "return", "diff": "return n -> return None", "outcome": "killed"}]}}}`, path),
		raw + "/junit.xml": "<testsuites><testsuite>" + junit.String() + "</testsuite></testsuites>",
		raw + "/run.json": fmt.Sprintf(
			`{"started_at": "2100-01-01T00:00:00Z", "test_file": %q, "scope_sources": [%q], "md5": {}, "exit_code": 0}`,
			testPath, path),
		raw + "/coverage.json": fmt.Sprintf(`{"meta": {"branch_coverage": true},
"files": {%q: {"executed_lines": [%s], "missing_lines": [],
"executed_branches": [%s], "missing_branches": [], "summary": {"covered_lines": %d, "num_statements": %[4]d, "missing_lines": 0,
"covered_branches": %d, "num_branches": %[5]d, "missing_branches": 0}}}}`,
			path, strings.Join(lines, ", "), strings.Join(branches, ", "), 4*functionsPerModule, 2*functionsPerModule),
	}
}

// createTestgenRun creates a run with moduleCount modules, of which settledCount are settled and the rest pending.
// Only the first is settled by the pack's actions. The state of the others is copied from it.
func createTestgenRun(tb testing.TB, moduleCount, settledCount int) string {
	tb.Helper()
	root := generateWorkspace(tb, moduleCount, generateTestedModule)
	runAction := newActionRunner(tb, "testgen", root)
	// A test file that exists before init is the user's, so the sub-agents' files are added after it.
	agentFilesDir := tb.TempDir()
	for _, dir := range []string{"test", ".test"} {
		requireNoError(tb, os.Rename(filepath.Join(root, dir), filepath.Join(agentFilesDir, dir)))
	}
	runAction("scan", nil)
	runAction("init", nil)
	requireNoError(tb, os.CopyFS(root, os.DirFS(agentFilesDir)))
	runAction("claim", map[string][]string{
		"number": {fmt.Sprint(settledCount)}, "start-number": {fmt.Sprint(settledCount)},
	})
	const firstResult = ".test/run_results/app_item_0_py.json"
	runAction("collect", map[string][]string{"output": {firstResult}})
	runAction("settle", map[string][]string{"file": {"app/item_0.py"}})

	process := readJSONFile[map[string]jsontext.Value](tb, filepath.Join(root, processFile))
	var entries map[string]jsontext.Value
	requireNoError(tb, json.Unmarshal(process["files"], &entries))
	result := readJSONFile[jsontext.Value](tb, filepath.Join(root, firstResult))
	for path, entry := range entries {
		if strings.Contains(string(entry), `"running"`) {
			rename := strings.NewReplacer("item_0", strings.TrimSuffix(filepath.Base(path), ".py")).Replace
			entries[path] = jsontext.Value(rename(string(entries["app/item_0.py"])))
			requireNoError(tb, os.WriteFile(filepath.Join(root, rename(firstResult)), []byte(rename(string(result))), 0o600))
		}
	}
	files, err := json.Marshal(entries, json.Deterministic(true))
	requireNoError(tb, err)
	process["files"] = files
	delete(process, "runs_suite") // The evidence is generated, so pytest never runs.
	written, err := json.Marshal(process, json.Deterministic(true), jsontext.WithIndent("  "))
	requireNoError(tb, err)
	requireNoError(tb, os.WriteFile(filepath.Join(root, processFile), written, 0o600))
	if settledCount == moduleCount {
		for _, action := range []string{"merge-state", "merge-bugs", "report"} {
			runAction(action, nil)
		}
	}
	return root
}

func measureTestgenJobs(t *testing.T) []job {
	t.Helper()
	root := createTestgenRun(t, 500, 250)
	// The window is wide enough for every claim to take a file and commit.
	return measureJobs(t, 21, []string{"`ask testgen.next`, 500 files", "`do testgen.claim`, 500 files"},
		newEvaluateInvocation(root, "ask", "testgen.next"),
		newEvaluateInvocation(root, "do", "testgen.claim", "--number", "1", "--max-number", "99", "--start-number", "99"))
}
