package command

import (
	"crypto/sha256"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/journal"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// foreignMode is the if_foreign field of an effect. A file is foreign if it is not empty, and its content is not what
// the pack's actions last wrote at its path.
type foreignMode string

const (
	refuseForeign  foreignMode = "refuse"
	backUpForeign  foreignMode = "backup"
	discardForeign foreignMode = "discard"
)

// The entries of a state directory that belong to the engine, besides the journal.
const (
	recordName    = ".written.json"
	backupDirName = ".backups"
)

const recordVersion = 1

// IsProvenancePath reports whether name is the write record of a state directory, or lies in its backups.
func IsProvenancePath(name string) bool {
	segments := strings.Split(name, "/")
	return len(segments) > 1 && (segments[1] == recordName || segments[1] == backupDirName)
}

// writeRecord is the content of STATE/.written.json.
type writeRecord struct {
	Version int `json:"version"`
	// Digests contains the SHA-256 of the content last written to each path.
	Digests map[string]string `json:"sha256"`
}

// provenance keeps the effects of one round from destroying foreign files.
type provenance struct {
	snap     *snapshot.Snapshot
	stateDir string
	// storedDigests is the record before the round, and digests the record after it. Both are nil until loaded.
	storedDigests, digests map[string]string
	// backups contains the digest of each foreign file to back up, by path.
	backups map[string]string
	// conflicts lists the foreign files for which the round is refused.
	conflicts []string
	// needsRecord is true if the record must be saved even though that creates the state directory.
	needsRecord bool
}

// readForeignMode returns the effect's if_foreign, or the default for target.
func (p *provenance) readForeignMode(effect *ast.Term, target, scratchDir string) (foreignMode, error) {
	if effect.Get(ast.InternedTerm("if_foreign")) == nil {
		if paths.IsWithin(target, p.stateDir) || (scratchDir != "" && paths.IsWithin(target, path.Clean(scratchDir))) {
			return discardForeign, nil
		}
		return backUpForeign, nil
	}
	name, _ := terms.StringField(effect, "if_foreign")
	modeNames := []string{string(refuseForeign), string(backUpForeign), string(discardForeign)}
	if !slices.Contains(modeNames, name) {
		return "", message.NewUnknownNameError("if_foreign", name, modeNames)
	}
	mode := foreignMode(name)
	p.needsRecord = p.needsRecord || mode != discardForeign
	return mode, nil
}

// trackChange records a write or a removal, and applies mode to the foreign files that it would destroy at entry.
func (p *provenance) trackChange(change journal.Change, entry snapshot.Entry, mode foreignMode) error {
	if mode == discardForeign {
		return nil
	}
	p.loadRecord()
	if change.Op == journal.Remove {
		maps.DeleteFunc(p.digests, func(name, _ string) bool { return paths.IsWithin(name, change.Path) })
	} else {
		p.digests[change.Path] = computeDigest(change.Content)
	}
	affected, err := p.listAffectedFiles(change, entry)
	if err != nil {
		return err
	}
	for _, file := range affected {
		digest, err := p.snap.ComputeDigest(file, snapshot.HashOptions{Algorithm: "sha256"})
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", file.Real, err)
		case digest == computeDigest(nil), digest == p.storedDigests[file.Real], digest == p.digests[file.Real]:
		case mode == refuseForeign:
			p.conflicts = append(p.conflicts, file.Real)
		default:
			p.backups[file.Real] = digest
		}
	}
	return nil
}

// listAffectedFiles returns the regular files whose content change replaces or removes. Removing a symlink affects none.
func (p *provenance) listAffectedFiles(change journal.Change, entry snapshot.Entry) ([]snapshot.Entry, error) {
	isRemoval := change.Op == journal.Remove
	switch {
	case isRemoval && entry.Link:
		return nil, nil
	case entry.Kind == snapshot.File:
		return []snapshot.Entry{entry}, nil
	case !isRemoval || entry.Kind != snapshot.Directory:
		return nil, nil
	}
	tree, err := p.snap.WalkWithoutLinks(entry, func(inner snapshot.Entry) bool { return inner.Link })
	if len(tree.ListErrors) > 0 {
		return nil, tree.ListErrors[0]
	}
	return slices.DeleteFunc(tree.Entries, func(inner snapshot.Entry) bool { return inner.Kind != snapshot.File }), err
}

// loadRecord treats a missing or invalid record as empty, which makes every file foreign.
func (p *provenance) loadRecord() {
	if p.digests != nil {
		return
	}
	p.digests = map[string]string{}
	var record writeRecord
	content, err := p.snap.ReadBytesByName(p.recordPath())
	if err == nil && json.Unmarshal(content, &record, jsontext.AllowDuplicateNames(true)) == nil &&
		record.Version == recordVersion {
		p.storedDigests = record.Digests
		maps.Copy(p.digests, record.Digests)
	}
}

func (p *provenance) recordPath() string { return path.Join(p.stateDir, recordName) }

// buildChanges returns the backups and the updated record, to be committed together with changes.
func (p *provenance) buildChanges(changes []journal.Change) ([]journal.Change, error) {
	added := p.buildBackups(changes)
	if maps.Equal(p.digests, p.storedDigests) {
		return added, nil
	}
	if len(added) == 0 && !p.needsRecord && !p.hasStateDir(changes) {
		return nil, nil
	}
	content, err := json.Marshal(writeRecord{Version: recordVersion, Digests: p.digests},
		json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(added, journal.Change{Op: journal.Write, Path: p.recordPath(), Content: append(content, '\n')}), err
}

// hasStateDir reports whether the state directory exists after changes.
func (p *provenance) hasStateDir(changes []journal.Change) bool {
	return p.snap.Resolve(p.stateDir).Kind == snapshot.Directory ||
		slices.ContainsFunc(changes, func(change journal.Change) bool { return paths.IsWithin(change.Path, p.stateDir) })
}

// buildBackups skips a file whose content changes write to another path, as a move does.
func (p *provenance) buildBackups(changes []journal.Change) (backups []journal.Change) {
	if len(p.backups) == 0 {
		return nil
	}
	preserved := map[string]bool{}
	for _, change := range changes {
		preserved[computeDigest(change.Content)] = true
	}
	backupDir := path.Join(p.stateDir, backupDirName)
	for _, name := range slices.Sorted(maps.Keys(p.backups)) {
		digest := p.backups[name]
		if !preserved[digest] {
			backupPath := path.Join(backupDir, formatBackupName(name, digest))
			backups = append(backups, journal.Change{Op: journal.Write, Path: backupPath, Source: name})
		}
	}
	if len(backups) == 0 {
		return nil
	}
	// The original may have been git-ignored.
	gitignore := journal.Change{Op: journal.Write, Path: path.Join(backupDir, ".gitignore"), Content: []byte("*\n")}
	return append(backups, gitignore)
}

// formatBackupName flattens the path and changes its extension, so that no check takes a backup for a subject.
func formatBackupName(name, digest string) string {
	const maxNameBytes, digestLength = 200, 12
	flattened := strings.ReplaceAll(name, "/", "%2F")
	flattened = strings.ToValidUTF8(flattened[max(0, len(flattened)-maxNameBytes):], "")
	return digest[:digestLength] + "-" + flattened + ".bak"
}

func computeDigest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// refuseOverwrite returns the refusal of a round whose effects would destroy the foreign files at paths.
func (c *invocation) refuseOverwrite(paths []string) (Answer, error) {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	subject, pronoun := paths[0]+" has", "it"
	if len(paths) > 1 {
		subject = fmt.Sprintf("%s and %s have", paths[0], message.FormatCount(len(paths)-1, "other file"))
		pronoun = "them"
	}
	message := fmt.Sprintf("%s content that %s did not write; the user can move %s away", subject, c.pack.Name, pronoun)
	if _, ok := c.Flags["overwrite"]; ok {
		message += fmt.Sprintf(", or replace %s with --overwrite", pronoun)
	}
	refusal := ast.ObjectTerm(
		terms.Field("error", "WOULD_OVERWRITE"), terms.Field("message", message),
		terms.TermField("paths", terms.ArrayOf(paths, ast.StringTerm)),
	)
	return roundResult{answer: refusal, refused: true}.buildAnswer()
}
