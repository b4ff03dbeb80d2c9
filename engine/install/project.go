package install

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// stateDir contains the journal, and exists only during a commit.
// A host's own directory is unsuitable, because it may be a symbolic link.
const stateDir = ".evaluate-install"

// project stages changes to a directory, and commits them atomically.
type project struct {
	snapshot      *snapshot.Snapshot
	settingsFiles []*settingsFile
	changes       []journal.Change
	result        Result
}

func openProject(ctx context.Context, rootDir string, isReadOnly bool) (*project, error) {
	snap, err := snapshot.Open(rootDir)
	if err != nil {
		return nil, err
	}
	snap.StateDirs = []string{stateDir}
	if !isReadOnly {
		if err := snap.BeginWriting(ctx); err != nil {
			snap.Close()
			return nil, err
		}
	}
	return &project{snapshot: snap}, nil
}

// readFile returns the content of name. A missing file is not an error.
func (p *project) readFile(name string) (content []byte, exists bool, err error) {
	entry := p.snapshot.Resolve(name)
	switch {
	case entry.Kind == snapshot.Outside:
		return nil, false, fmt.Errorf(
			"%s resolves to a path outside the project, and only the project's own files are changed", name)
	case entry.Kind == snapshot.Missing && (entry.Link || entry.Target != ""):
		return nil, false, fmt.Errorf("%s contains a dangling symbolic link", name)
	case entry.Kind == snapshot.Missing:
		return nil, false, p.snapshot.Err()
	}
	if content, err = p.snapshot.ReadBytes(entry); err != nil {
		return nil, false, document.WithPath(name, err)
	}
	return content, true, nil
}

// stageWrite stages content for name, unless it is unchanged. It follows symbolic links, and does not replace them.
func (p *project) stageWrite(name string, content []byte) error {
	oldContent, exists, err := p.readFile(name)
	if err != nil || (exists && bytes.Equal(oldContent, content)) {
		return err
	}
	realPath := p.snapshot.Resolve(name).Real
	if slices.ContainsFunc(p.changes, func(staged journal.Change) bool { return staged.Path == realPath }) {
		return fmt.Errorf("%s resolves to the same file as another path that must change", name)
	}
	op := opCreate
	if exists {
		op = opUpdate
	}
	p.changes = append(p.changes, journal.Change{Op: journal.Write, Path: realPath, Content: content})
	p.result.Changes = append(p.result.Changes, Change{op, name})
	return nil
}

// stageRemoval stages the removal of a regular file. A symbolic link belongs to the user, and stays.
func (p *project) stageRemoval(name string) {
	entry := p.snapshot.Resolve(name)
	if entry.Kind == snapshot.File && !entry.Link {
		p.changes = append(p.changes, journal.Change{Op: journal.Remove, Path: entry.Real})
		p.result.Changes = append(p.result.Changes, Change{opRemove, name})
	}
}

// reportKept adds a sentence to [Result.Kept].
func (p *project) reportKept(format string, args ...any) {
	p.result.Kept = append(p.result.Kept, fmt.Sprintf(format, args...))
}

func (p *project) commit() error {
	projectJournal := p.snapshot.Journal(stateDir)
	if err := projectJournal.Commit(p.changes, p.snapshot.VerifyReadSet); err != nil {
		return err
	}
	for _, change := range p.result.Changes {
		if change.Op == opRemove {
			removeEmptyAncestors(projectJournal.Root, change.Path)
		}
	}
	return nil
}

func removeEmptyAncestors(root *os.Root, name string) {
	for _, dir := range paths.Ancestors(name) {
		info, err := root.Lstat(dir)
		if dir == "." || err != nil || !info.IsDir() {
			return
		}
		if err := root.Remove(dir); err != nil { // it is not empty
			return
		}
	}
}
