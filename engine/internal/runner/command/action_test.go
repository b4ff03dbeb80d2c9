package command_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/runner/command"
	"github.com/rulegate/evaluate/engine/internal/testutil/enginetest"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func TestEditBeforeCommitRetriesRound(t *testing.T) {
	for _, testCase := range []struct {
		name, file    string
		edits         []int
		expectedText  string
		expectedFiles enginetest.Files
	}{
		{"once", "count.json", []int{5}, `"before": 5`, enginetest.Files{"count.json": "6\n"}},
		{"into a refusal", "count.json", []int{100}, `"error": "FULL"`, enginetest.Files{"count.json": "100"}},
		{
			"every time", "count.json",
			[]int{5, 6, 7},
			"nothing was changed: count.json changed while the action was deciding",
			enginetest.Files{"count.json": "7"},
		},
		{
			"of a file that was not read", "other.json",
			[]int{5, 6},
			`"before": 1`,
			enginetest.Files{"count.json": "2\n", "other.json": "5"},
		},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			root := enginetest.WriteWorkspace(t, enginetest.Files{"count.json": "1"})
			command.SetBeforeCommit(t, func() {
				if len(testCase.edits) > 0 {
					enginetest.Check(os.WriteFile(filepath.Join(root, testCase.file), []byte(strconv.Itoa(testCase.edits[0])), 0o600))
					testCase.edits = testCase.edits[1:]
				}
			})
			answer, err := enginetest.Do(t.Context(), root, "count")
			enginetest.Check(os.RemoveAll(filepath.Join(root, ".state"))) // the write record and the backups
			actual := fmt.Sprint(string(answer.JSON), err)
			if !strings.Contains(actual, testCase.expectedText) || !maps.Equal(enginetest.ReadFiles(root), testCase.expectedFiles) {
				t.Errorf("got %s, with %v", actual, enginetest.ReadFiles(root))
			}
		})
	}
}

func TestRefusalChangesNoFile(t *testing.T) {
	for content, code := range map[string]string{"100": "FULL", "{": "UNREADABLE"} {
		before := enginetest.Files{"count.json": content}
		root := enginetest.WriteWorkspace(t, before)
		answer, err := enginetest.Do(t.Context(), root, "count")
		actual := enginetest.Decode[map[string]string](answer, err)
		if actual["error"] != code || !answer.Failed || !maps.Equal(enginetest.ReadFiles(root), before) {
			t.Errorf("got %v, with %v", actual, enginetest.ReadFiles(root))
		}
	}
}

func TestInterruptBeforeTheCommitChangesNothing(t *testing.T) {
	before := enginetest.Files{"count.json": "1"}
	root := enginetest.WriteWorkspace(t, before)
	ctx, interrupt := context.WithCancel(t.Context())
	command.SetBeforeCommit(t, interrupt)
	_, err := enginetest.Do(ctx, root, "count")
	if !errors.Is(err, context.Canceled) || !maps.Equal(enginetest.ReadFiles(root), before) {
		t.Errorf("got %v, with %v", err, enginetest.ReadFiles(root))
	}
}

func TestLockWaitStopsOnTimeoutOrCancel(t *testing.T) {
	root := enginetest.WriteWorkspace(t, enginetest.Files{"count.json": "1", ".evaluate.yaml": "limits: {lock_seconds: 1}"})
	holder := enginetest.Must(snapshot.Open(root))
	defer holder.Close()
	enginetest.Check(holder.BeginWriting(t.Context()))
	_, err := enginetest.Do(t.Context(), root, "count")
	if !strings.Contains(fmt.Sprint(err), "(limit: lock_seconds)") {
		t.Errorf("got %v", err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err = enginetest.Do(ctx, root, "count")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
