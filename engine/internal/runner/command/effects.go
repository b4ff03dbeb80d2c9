package command

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// effectOp is the op field of an effect.
type effectOp string

const (
	opWrite  effectOp = "write"
	opCopy   effectOp = "copy"
	opZip    effectOp = "zip"
	opMkdir  effectOp = "folder"
	opRemove effectOp = "remove"
	opAppend effectOp = "append"
)

var effectOpNames = []string{
	string(opWrite), string(opCopy), string(opZip), string(opMkdir), string(opRemove), string(opAppend),
}

// plan contains a round's effects at real paths, except those that would change nothing.
type plan struct {
	changes, appends []journal.Change
	// effective contains the effects that change something.
	effective []*ast.Term
	// written maps each created path to true for a file, and to false for a directory.
	written    map[string]bool
	removed    []string
	provenance provenance
}

func planEffects(effects *ast.Term, snap *snapshot.Snapshot, actionPack *pack.Pack) (*plan, error) {
	planned := &plan{
		written:    map[string]bool{},
		provenance: provenance{snap: snap, stateDir: actionPack.State, backups: map[string]string{}},
	}
	if effects == nil {
		return planned, nil
	}
	if !ast.TermValueIs[*ast.Array](effects) {
		return nil, fmt.Errorf("effects is %s, where it must be a list", message.FormatValue(effects.Value))
	}
	for _, effect := range terms.Items(effects) {
		op, _ := terms.StringField(effect, "op")
		name, _ := terms.StringField(effect, "path")
		if err := planned.addEffect(effect, effectOp(op), snap.Resolve(name), snap, actionPack); err != nil {
			return nil, fmt.Errorf("nothing was changed: cannot %s %s: %w", op, message.Quote(name), err)
		}
	}
	added, err := planned.provenance.buildChanges(planned.changes)
	planned.changes = append(planned.changes, added...)
	return planned, err
}

func (p *plan) addEffect(
	effect *ast.Term, op effectOp, entry snapshot.Entry, snap *snapshot.Snapshot, actionPack *pack.Pack,
) (err error) {
	if op == opRemove && entry.Link { // remove the symlink, not its target
		entry.Real, entry.Kind = snap.UnresolvedPath(entry), snapshot.File
	}
	entry = p.resolveAfterRemovals(entry, snap)
	change := journal.Change{Op: journal.Write, Path: entry.Real}
	if err := validateTarget(op, entry, actionPack.State); err != nil {
		return err
	}
	isNoOp := false
	switch op {
	case opRemove:
		change.Op = journal.Remove
		isNoOp = entry.Kind == snapshot.Missing
		p.removed = append(p.removed, change.Path)
	case opMkdir:
		change.Op = journal.Mkdir
		isNoOp = entry.Kind == snapshot.Directory
	case opWrite, opCopy, opZip, opAppend:
		if change.Content, err = buildContent(effect, op, snap); err != nil {
			return err
		}
		from, _ := terms.StringField(effect, "from")
		change.Executable = op == opCopy && snap.IsExecutable(snap.Resolve(from))
		isNoOp = op != opAppend && hasContent(snap, entry, change.Content) &&
			(!change.Executable || snap.IsExecutable(entry))
	default:
		return message.NewUnknownNameError("op", string(op), effectOpNames)
	}
	if op != opAppend {
		if err := p.reservePath(change); err != nil {
			return err
		}
	}
	if err := p.protectForeignFiles(effect, op, change, entry, actionPack.Scratch); err != nil {
		return err
	}
	if isNoOp {
		return nil
	}
	p.effective = append(p.effective, effect)
	if op == opAppend {
		p.appends = append(p.appends, change)
		return nil
	}
	if op == opRemove { // otherwise recovery would treat an earlier removal below this path as an external edit
		p.changes = slices.DeleteFunc(p.changes, func(earlier journal.Change) bool {
			return paths.IsWithin(earlier.Path, change.Path)
		})
	}
	p.changes = append(p.changes, change)
	return nil
}

// validateTarget rejects an entry that no effect may change.
func validateTarget(op effectOp, entry snapshot.Entry, stateDir string) error {
	journalDir := path.Join(stateDir, journal.DirName)
	switch {
	case entry.Kind == snapshot.Outside || path.IsAbs(entry.Real):
		return errors.New("it is outside the workspace")
	case entry.Real == ".":
		return errors.New("it is the workspace itself")
	case paths.IsWithin(entry.Real, journalDir) || (op == opRemove && paths.IsWithin(journalDir, entry.Real)):
		return errors.New("the journal is kept there")
	case op != opRemove && paths.IsWithin(entry.Real, stateDir) && IsProvenancePath(entry.Real):
		return errors.New("the path is reserved for the write record and the backups")
	}
	return nil
}

func (p *plan) protectForeignFiles(
	effect *ast.Term, op effectOp, change journal.Change, entry snapshot.Entry, scratchDir string,
) error {
	if op == opAppend || op == opMkdir {
		return nil
	}
	mode, err := p.provenance.readForeignMode(effect, change.Path, scratchDir)
	if err != nil {
		return err
	}
	return p.provenance.trackChange(change, entry, mode)
}

// resolveAfterRemovals returns entry as it is after the earlier removals: a removed symlink is no longer followed.
func (p *plan) resolveAfterRemovals(entry snapshot.Entry, snap *snapshot.Snapshot) snapshot.Entry {
	if len(p.removed) == 0 || !filepath.IsLocal(entry.Path) {
		return entry
	}
	names := strings.Split(entry.Path, "/")
	for i := range names {
		ancestor := entry
		if i < len(names)-1 {
			ancestor = snap.Resolve(path.Join(names[:i+1]...))
		}
		for _, location := range []string{snap.UnresolvedPath(ancestor), ancestor.Real} {
			if slices.ContainsFunc(p.removed, func(removed string) bool { return paths.IsWithin(location, removed) }) {
				realPath := path.Join(location, path.Join(names[i+1:]...))
				return snapshot.Entry{Path: entry.Path, Real: realPath, Kind: snapshot.Missing}
			}
		}
	}
	return entry
}

// reservePath records the path of change, and returns an error if it conflicts with an earlier change.
func (p *plan) reservePath(change journal.Change) error {
	isFile, isReserved := p.written[change.Path]
	isBelowFile := slices.ContainsFunc(paths.Ancestors(change.Path), func(dir string) bool { return p.written[dir] })
	if change.Op != journal.Remove {
		for _, dir := range paths.Ancestors(change.Path) {
			p.written[dir] = false
		}
		p.written[change.Path] = change.Op == journal.Write
	}
	if isBelowFile || isFile || (isReserved && change.Op != journal.Mkdir) {
		return errors.New("an earlier effect writes there")
	}
	return nil
}

func buildContent(effect *ast.Term, op effectOp, snap *snapshot.Snapshot) ([]byte, error) {
	if op == opZip {
		return builtin.BuildZip(snap, effect.Get(ast.InternedTerm("members")))
	}
	if from, ok := terms.StringField(effect, "from"); ok && op == opCopy {
		return snap.ReadBytesByName(from)
	}
	if text, ok := terms.StringField(effect, "text"); ok && op != opCopy {
		return []byte(text), nil
	}
	value := effect.Get(ast.InternedTerm("json"))
	if value != nil && op == opWrite {
		return terms.EncodeJSON(value.Value)
	}
	return nil, errors.New("a write needs text or json, an append text, and a copy from")
}

func hasContent(snap *snapshot.Snapshot, entry snapshot.Entry, expected []byte) bool {
	size, _ := snap.Stat(entry)
	if entry.Kind != snapshot.File || size != int64(len(expected)) {
		return false
	}
	digest, _ := snap.ComputeDigest(entry, snapshot.HashOptions{Algorithm: "sha256"}) // an unreadable file is rewritten
	return digest == computeDigest(expected)
}

func (p *plan) listPaths() (names []string) {
	for _, change := range slices.Concat(p.changes, p.appends) {
		names = append(names, change.Path)
	}
	return names
}

func (p *plan) commit(snap *snapshot.Snapshot, stateDir string) error {
	stateJournal := snap.Journal(stateDir)
	if len(p.changes) > 0 {
		if err := stateJournal.Commit(p.changes, snap.VerifyReadSet); err != nil {
			return err
		}
	}
	for _, entry := range p.appends {
		// An append is only a log, so its errors must not fail the commit.
		_ = stateJournal.Root.MkdirAll(path.Dir(entry.Path), 0o777)
		const openFlags = os.O_WRONLY | os.O_APPEND | os.O_CREATE | syscall.O_NONBLOCK
		if file, err := stateJournal.Root.OpenFile(entry.Path, openFlags, 0o666); err == nil {
			_, _ = file.Write(entry.Content)
			_ = file.Close()
		}
	}
	return nil
}
