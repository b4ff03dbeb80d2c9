package command

import (
	"context"
	"io"

	"github.com/rulegate/evaluate/engine/internal/parser/table"
	"github.com/rulegate/evaluate/engine/internal/workspace/scratch"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// createScratchDirs removes stale scratch directories, then creates one for each run that requests it.
// It returns the created paths. A creation error is stored in run.scratchErr.
func (c *invocation) createScratchDirs(runs []*processRun, snap *snapshot.Snapshot) (created []string) {
	parentDir := snap.Resolve(c.pack.Scratch).Real
	scratch.RemoveStale(snap.Journal(c.pack.State).Root, parentDir)
	for _, run := range runs {
		if run.scratch == nil {
			continue
		}
		run.scratchDir, run.scratchErr = scratch.Create(snap.Dir, parentDir)
		if run.scratchDir != nil {
			created = append(created, run.scratchDir.Path)
		}
	}
	return created
}

// removeScratchDirs removes the scratch directories of runs whose results the next round has read.
func (c *invocation) removeScratchDirs(runs []*processRun) {
	for _, run := range runs {
		if run.scratchDir != nil {
			run.scratchDir.Remove()
			c.history.Forget(run.scratchDir.Path)
		}
	}
}

// populateScratchDir copies the run's files, and then edits or truncates the requested copies.
func (r *processRun) populateScratchDir(ctx context.Context) error {
	if err := r.scratchDir.Populate(ctx, r.scratch.Dirs, r.copies); err != nil {
		return err
	}
	for name, edits := range r.scratch.Edits {
		applyEdits := func(file *io.SectionReader) ([]byte, error) { return table.Rewrite(name, file, edits, r.limits) }
		if err := r.scratchDir.Rewrite(name, applyEdits); err != nil {
			return err
		}
	}
	for _, name := range r.scratch.Empty {
		if err := r.scratchDir.Rewrite(name, func(*io.SectionReader) ([]byte, error) { return nil, nil }); err != nil {
			return err
		}
	}
	return nil
}
