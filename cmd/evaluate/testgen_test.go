package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func TestConcurrentClaimsShareNoFileAndLoseNoUpdate(t *testing.T) {
	const claimerCount, filesPerClaim, sourceCount = 16, 2, 40
	root := t.TempDir()
	for i := range sourceCount {
		name := filepath.Join(root, fmt.Sprintf("m%d.py", i))
		if err := os.WriteFile(name, []byte("def f():\n    return 1\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	type batch struct {
		Path  string `json:"claim_batch_path"`
		Files []struct {
			Source string `json:"source_path"`
		} `json:"files"`
		Running int `json:"running_count"`
	}
	runAction := func(args ...string) []byte {
		args = append([]string{"do", "--root", root}, args...)
		output, err := exec.CommandContext(t.Context(), "evaluate", args...).Output()
		if err != nil {
			t.Errorf("%v: %v\n%s", args, err, output)
		}
		return output
	}
	claimBatch := func(flags ...string) (answer batch) {
		output := runAction(append([]string{"testgen.claim"}, flags...)...)
		if err := unmarshalJSON(output, &answer); err != nil {
			t.Errorf("claim %v: %v\n%s", flags, err, output)
		}
		return answer
	}
	runAction("testgen.scan")
	runAction("testgen.init")
	batches := make([]batch, claimerCount)
	var claims sync.WaitGroup
	for i := range batches {
		claims.Go(func() {
			batches[i] = claimBatch("--number", fmt.Sprint(filesPerClaim),
				"--max-number", "99", "--start-number", "99")
		})
	}
	claims.Wait()

	claimedFiles, batchPaths, runningCounts := map[string]bool{}, map[string]bool{}, map[int]bool{}
	for _, claimed := range batches {
		batchPaths[claimed.Path] = true
		runningCounts[claimed.Running] = true
		for _, file := range claimed.Files {
			claimedFiles[file.Source] = true
		}
	}
	if len(claimedFiles) != claimerCount*filesPerClaim || len(batchPaths) != claimerCount || len(runningCounts) != claimerCount {
		t.Errorf("%d files were claimed in %d batches, with the running counts %v",
			len(claimedFiles), len(batchPaths), slices.Sorted(maps.Keys(runningCounts)))
	}
	last := claimBatch("--max-number", "1")
	if last.Running != claimerCount*filesPerClaim {
		t.Errorf("%d files are running, expected %d", last.Running, claimerCount*filesPerClaim)
	}
}
