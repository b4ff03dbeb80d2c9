package check

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// scanResult is the result of scanning one entry.
type scanResult struct {
	outcomes []outcome
	// deferredFile is set instead of outcomes if the inputs are to be combined.
	deferredFile *inputFile
	candidates   []discover.Candidate
}

// scanScope evaluates the conftest gates and matches the packs' markers in one pass, so that each file is read once.
func (c *checker) scanScope(ctx context.Context) (outcomes []outcome, candidates []discover.Candidate, err error) {
	finder := discover.NewFinder(c.snap, c.selection.packs...)
	isInput := c.listConftestInputs()
	c.progress.addTotal(len(isInput))
	results, err := parallel.TryMap(c.scope.Tree.Entries, func(entry snapshot.Entry) (result scanResult, err error) {
		var file inputFile
		if isInput[entry.Path] && ctx.Err() == nil {
			file = c.readInputFile(entry)
			if c.request.Combine {
				file.displayPath = c.scope.FormatArgumentPath(entry.Path)
			}
			result, err = c.scanInputFile(ctx, file)
			c.progress.incrementDone()
		}
		result.candidates = finder.Match(entry, file.text)
		return result, err
	})
	if err == nil && c.stdin != nil {
		var result scanResult
		result, err = c.scanInputFile(ctx, *c.stdin)
		results = append(results, result)
	}
	outcomes = make([]outcome, 0, len(isInput))
	var deferredFiles []*inputFile
	for _, result := range results {
		outcomes = append(outcomes, result.outcomes...)
		candidates = append(candidates, result.candidates...)
		if result.deferredFile != nil {
			deferredFiles = append(deferredFiles, result.deferredFile)
		}
	}
	if err == nil && len(deferredFiles) > 0 {
		outcomes, err = c.evaluateCombinedInputs(ctx, deferredFiles)
	}
	return outcomes, append(candidates, finder.MatchAncestors(c.scope.Targets...)...), err
}

func (c *checker) scanInputFile(ctx context.Context, file inputFile) (result scanResult, err error) {
	if c.request.Combine {
		return scanResult{deferredFile: new(file)}, nil
	}
	result.outcomes, err = c.evaluateInputFile(ctx, &file)
	return result, err
}

// requireTargetsChecked rejects a file argument that no gate checks, which would otherwise pass with the others.
func (c *checker) requireTargetsChecked(packOutcomes []outcome) error {
	isChecked := map[string]bool{}
	for i := range packOutcomes {
		isChecked[packOutcomes[i].subject] = true
	}
	for _, target := range c.scope.Targets {
		isInput := len(c.selection.conftestGates) > 0 && parser.IsData(parser.DetectFormat(target.Path))
		isInSubject := isChecked[target.Real] ||
			slices.ContainsFunc(paths.Ancestors(target.Real), func(dir string) bool { return isChecked[dir] })
		if target.Kind != snapshot.Directory && !isInput && !isInSubject {
			return fmt.Errorf("nothing to check in %s: %s",
				config.NewPathFormatter(c.snap.Dir).Format(target.Path), c.selection.formatMissingInputs())
		}
	}
	return nil
}

// outsideLink is the cause of the read error for a symlink to a directory outside the workspace.
const outsideLink document.Cause = "outside-link"

// findOutsideLinks returns the symlinks in scope to directories outside the workspace that no gate has reported.
func (c *checker) findOutsideLinks(outcomes []outcome) (readErrors []*document.ReadError) {
	for _, entry := range c.scope.Tree.Entries {
		if entry.Kind != snapshot.Outside {
			continue
		}
		if info, err := os.Stat(c.snap.AbsolutePath(entry.Real)); err == nil && info.IsDir() {
			location := document.Location{Path: entry.Real, Position: document.Start}
			readErrors = append(readErrors, &document.ReadError{Location: location, Cause: outsideLink})
		}
	}
	if len(readErrors) == 0 {
		return nil
	}
	isReported := map[string]bool{}
	for f := range iterateFindings(outcomes) {
		isReported[f.Path] = true
	}
	return slices.DeleteFunc(readErrors, func(err *document.ReadError) bool { return isReported[err.Path] })
}
