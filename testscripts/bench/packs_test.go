//go:build bench

package bench

import (
	"fmt"
	"io"
	"os/exec"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

// workload is a kind of workspace, and the sizes in which it is timed.
type workload struct {
	pack, unit     string
	small, typical int
	create         func(tb testing.TB, size int) string
}

func listWorkloads() []workload {
	repeatItem := func(item itemGenerator) func(testing.TB, int) string {
		return func(tb testing.TB, size int) string { tb.Helper(); return generateWorkspace(tb, size, item) }
	}
	return []workload{
		{"policy", "manifests", 1, 10_000, repeatItem(generateManifest)},
		{"skills", "skills", 1, 1000, repeatItem(generateSkill)},
		{"ucagent", "plugins", 1, 20, repeatItem(generatePlugin)},
		{"testgen", "settled files", 5, 50, func(tb testing.TB, size int) string {
			tb.Helper()
			return createTestgenRun(tb, size, size)
		}},
		{"workflow", "pairs of stages", 2, 20, createChainedWorkflow},
		{"mathmod", "frozen routes", 1, 2, createFrozenProject},
	}
}

// buildOptions selects all built-in packs, and adds plain Rego only for the workload "policy".
func (w workload) buildOptions(tb testing.TB) (options engine.Options, flags []string) {
	tb.Helper()
	if w.pack != "policy" {
		return options, nil
	}
	return engine.Options{Policies: []string{getPolicyPath(tb)}}, []string{"--policy", getPolicyPath(tb)}
}

func (w workload) newInvocation(t *testing.T, dir string, args ...string) invocation {
	t.Helper()
	_, flags := w.buildOptions(t)
	return newEvaluateInvocation(dir, append(args, flags...)...)
}

func (w workload) newCheckFunc(tb testing.TB, root string) func() {
	tb.Helper()
	options, _ := w.buildOptions(tb)
	eng, err := engine.New(options)
	requireNoError(tb, err)
	return func() {
		result, err := eng.Check(tb.Context(), engine.CheckRequest{Root: root})
		requireNoError(tb, err)
		requireNoError(tb, result.WriteJSON(io.Discard))
	}
}

// startMCPTool starts a server in another process, and returns a function that calls its tool name.
func startMCPTool(t *testing.T, server invocation, name string) func() {
	t.Helper()
	command := exec.CommandContext(t.Context(), server.Argv[0], server.Argv[1:]...)
	command.Dir = server.Dir
	client := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil)
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: command}, nil)
	requireNoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return func() {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name})
		requireNoError(t, err)
		if result.IsError {
			t.Fatalf("%s returned %v", name, result.StructuredContent)
		}
	}
}

func measureInterfaces(t *testing.T) {
	printTableHeader("Pack", "Input", "Command line", "Stop hook", "MCP, warm", "Go API, warm")
	for _, load := range listWorkloads() {
		for _, size := range []int{load.small, load.typical} {
			const rounds = 9
			dir := load.create(t, size)
			stop := load.newInvocation(t, dir, "hook")
			stop.Stdin = `{"hook_event_name": "Stop"}`
			measurements := measureInvocations(t, rounds, load.newInvocation(t, dir, "--format", "json"), stop)
			fmt.Printf("| `%s` | %s: %d | %.1f ms | %.1f ms | %.1f ms | %.1f ms |\n",
				load.pack, load.unit, size, measurements[0].Milliseconds, measurements[1].Milliseconds,
				measureWarm(rounds, startMCPTool(t, load.newInvocation(t, dir, "mcp"), "check")),
				measureWarm(rounds, load.newCheckFunc(t, dir)))
		}
	}
}

func measureScaling(t *testing.T) {
	printTableHeader("Pack", "Input", "Time", "Memory", "Time ratio to a tenth of the input", "Memory ratio")
	for _, load := range listWorkloads() {
		measurements := measureInvocations(t, 5,
			load.newInvocation(t, load.create(t, load.typical), "--format", "json"),
			load.newInvocation(t, load.create(t, 10*load.typical), "--format", "json"))
		findings := readJSONFile[report.Report](t, measurements[1].Output).Findings
		if len(findings) > 0 && findings[0].Rule == "core/rule/error" {
			t.Fatal(findings[0].Message)
		}
		fmt.Printf("| `%s` | %s: %d | %s | %.1f | %.1f |\n",
			load.pack, load.unit, 10*load.typical, measurements[1],
			measurements[1].Milliseconds/measurements[0].Milliseconds, measurements[1].Mebibytes/measurements[0].Mebibytes)
	}
}

// BenchmarkCheck is the work that "make profile" records. Each check compiles its policies, as a command does.
func BenchmarkCheck(b *testing.B) {
	var roots []string
	for _, load := range listWorkloads() {
		roots = append(roots, load.create(b, load.typical))
	}
	for b.Loop() {
		for i, load := range listWorkloads() {
			load.newCheckFunc(b, roots[i])()
		}
	}
}
