//go:build bench

package bench

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	markdown "github.com/yuin/goldmark/v2/parser"

	"github.com/rulegate/evaluate/engine/report"
)

const (
	contestProject = "{contest: MCM, year: 2025, problem: B, questions: 1}"
	resultContract = `artifacts: [{path: results/plan.csv, question: Q1}]
rules:
  - {id: there, artifact: results/plan.csv, kind: exists}
  - {id: rows, artifact: results/plan.csv, kind: row_count, min: 100000}
  - {id: numbers, artifact: results/plan.csv, kind: numeric, columns: ["$A:$J"]}
  - {id: bounds, artifact: results/plan.csv, kind: range, columns: ["$B:$J"], min: 0, max: 1000}
  - {id: keys, artifact: results/plan.csv, kind: unique, columns: [id]}
  - {id: total, artifact: results/plan.csv, kind: sum, columns: [a], min: 1}
`
)

// compareWithLibraries compares a whole check with a library that only reads or hashes the same files.
func compareWithLibraries(t *testing.T) {
	printTableHeader("Job", "Time", "Memory", "Peer", "Peer's time", "Ratio to peer")
	printRow := func(job string, check measurement, peer string, peerMilliseconds float64) {
		result := readJSONFile[report.Report](t, check.Output)
		if result.Verdict != report.Pass {
			t.Fatalf("%s: the verdict is %s: %v", job, result.Verdict, result.Findings)
		}
		fmt.Printf("| %s | %s | %s | %.1f ms | %.2f |\n", job, check, peer, peerMilliseconds, check.Milliseconds/peerMilliseconds)
	}
	skills := generateWorkspace(t, 1000, generateSkill)
	check, peerMilliseconds := measureWithBaseline(t, 11, newEvaluateInvocation(skills, "--format", "json"),
		func() { parseMarkdownFiles(t, skills) })
	printRow("1,000 skills of 3 pages", check, "Reading and goldmark, on all cores", peerMilliseconds)

	results := generateWorkspace(t, 1, generateMillionCellProject)
	check, peerMilliseconds = measureWithBaseline(t, 21,
		newEvaluateInvocation(results, "--format", "json", "--gate", "mathmod/s4"),
		func() { readCSVRecords(t, results) })
	printRow("`mathmod/s4` on a CSV of a million cells", check, "`encoding/csv`", peerMilliseconds)

	for _, mebibytes := range []int{64, 1024} {
		dir := createHashedProject(t, mebibytes)
		measurements := measureInvocations(t, 3, newEvaluateInvocation(dir, "--format", "json", "--gate", "mathmod/s0"),
			invocation{Dir: dir, Argv: []string{"openssl", "dgst", "-sha256", "input/data.bin"}})
		printRow(fmt.Sprintf("`mathmod/s0` on an input of %d MiB", mebibytes),
			measurements[0], "`openssl dgst -sha256`", measurements[1].Milliseconds)
	}
}

func parseMarkdownFiles(t *testing.T, dir string) {
	t.Helper()
	names, parser := make(chan string, 1024), markdown.New()
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for name := range names {
				if source, err := os.ReadFile(name); err != nil || !parser.Parse(source).HasChildren() {
					t.Errorf("%s has no Markdown nodes (%v)", name, err)
				}
			}
		})
	}
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names <- name
		}
		return err
	})
	close(names)
	workers.Wait()
	requireNoError(t, err)
}

func generateMillionCellProject(g *generator, _ string) map[string]string {
	g.write("id,a,b,c,d,e,f,g,h,i\n")
	for row := range 100_000 {
		g.write("%d", row)
		for range 9 {
			g.write(",%.3f", g.Float64()*1000)
		}
		g.write("\n")
	}
	return map[string]string{
		"project.yaml":                  contestProject,
		".mathmod/result_contract.yaml": resultContract,
		"results/plan.csv":              g.takeText(),
	}
}

func readCSVRecords(t *testing.T, dir string) {
	t.Helper()
	file, err := os.Open(filepath.Join(dir, "results/plan.csv"))
	requireNoError(t, err)
	defer file.Close()
	for records := csv.NewReader(file); err == nil; {
		_, err = records.Read()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
}

func createHashedProject(t *testing.T, mebibytes int) string {
	t.Helper()
	dir := generateWorkspace(t, 1, func(*generator, string) map[string]string {
		return map[string]string{
			"project.yaml":                 contestProject,
			"input/data.bin":               "",
			".mathmod/input_manifest.json": `{"inputs": []}`,
		}
	})
	file, err := os.Create(filepath.Join(dir, "input/data.bin"))
	requireNoError(t, err)
	block := strings.Repeat("0123456789abcde\n", 1<<16)
	for range mebibytes {
		_, err := file.WriteString(block)
		requireNoError(t, err)
	}
	requireNoError(t, errors.Join(file.Sync(), file.Close()))
	newActionRunner(t, "mathmod", dir)("ingest", map[string][]string{
		"path": {"input/data.bin"}, "type": {"statement"}, "source": {"generated"},
	})
	return dir
}
