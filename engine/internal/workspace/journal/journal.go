// Package journal applies a set of file changes atomically, even if the process is killed.
//
// New files are staged and synced in STATE/.evaluate. Renaming the manifest into that directory is the commit point.
// The files are then renamed to their paths, and the journal is removed. The slot of each step shows whether it
// has been applied, so any later process can complete the commit.
package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// DirName is the journal's directory within a state directory. It exists only during a commit.
const DirName = ".evaluate"

const (
	manifestName  = "manifest.json"
	formatVersion = 1
)

// Op is a kind of change.
type Op string

// The kinds of change.
const (
	Write  Op = "write"
	Remove Op = "remove"
	Mkdir  Op = "folder"
)

// Journal changes the files below Root. The caller must have locked that directory.
type Journal struct {
	Root *os.Root
	// State is the directory in Root that contains the journal.
	State string
}

// manifestOptions defines the stored encoding of a manifest. Invalid UTF-8 in a path is stored as U+FFFD.
var manifestOptions = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true),
	json.FormatNilSliceAsNull(true),
)

type manifest struct {
	Version int    `json:"version"`
	Steps   []Step `json:"steps"`
}

// Step is one committed change.
type Step struct {
	Op   Op     `json:"op"`
	Path string `json:"path"`
	// Before is the fingerprint of what the step replaces, so that recovery never overwrites a later edit.
	Before string `json:"before"`
	// Slot is a path in the journal. A write moves the file from it, and a removal moves the file to it.
	Slot string `json:"-"`
}

func (j Journal) journalDir() string { return path.Join(j.State, DirName) }

// draftPath is the path of the manifest before the commit point.
func (j Journal) draftPath() string { return path.Join(j.journalDir(), "draft") }

func (j Journal) slotPath(index int) string { return path.Join(j.journalDir(), strconv.Itoa(index)) }

// stateMarkerPath exists while the state directory was created only for the journal.
func (j Journal) stateMarkerPath() string { return path.Join(j.journalDir(), "made-state") }

// HiddenDir returns the outermost directory that exists only for the journal, and that rules must not see.
func (j Journal) HiddenDir() string {
	if j.exists(j.stateMarkerPath()) {
		if entries, _ := fs.ReadDir(j.Root.FS(), j.State); len(entries) == 1 { // a directory that cannot be listed stays visible
			return j.State
		}
	}
	return j.journalDir()
}

func (j Journal) exists(name string) bool {
	_, err := j.Root.Lstat(name)
	return err == nil
}

// ReadPendingSteps returns the steps of an interrupted commit that have not been applied, in order.
func (j Journal) ReadPendingSteps() (pending []Step, err error) {
	var committed manifest
	name := path.Join(j.journalDir(), manifestName)
	if !j.exists(name) {
		return nil, nil
	}
	content, err := j.Root.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(content, &committed, manifestOptions)
	}
	if err == nil && committed.Version != formatVersion {
		err = fmt.Errorf("it has format %d, but this version of evaluate reads %d",
			committed.Version, formatVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, the manifest of an interrupted commit, cannot be read: %w", name, err)
	}
	for i, step := range committed.Steps {
		step.Slot = j.slotPath(i)
		if j.isApplied(step) {
			continue
		}
		if err := j.checkUnedited(step, pending); err != nil {
			return nil, err
		}
		pending = append(pending, step)
	}
	return pending, nil
}

// isApplied is always false for a Mkdir, which is idempotent.
func (j Journal) isApplied(step Step) bool {
	hasSlot := j.exists(step.Slot)
	return (step.Op == Remove && hasSlot) || (step.Op == Write && !hasSlot)
}

// checkUnedited returns an error if step would destroy an edit that was made after the commit.
func (j Journal) checkUnedited(step Step, earlierSteps []Step) error {
	if step.Op == Mkdir || isRemovedBy(earlierSteps, step.Path) {
		return nil
	}
	fingerprint, err := j.computeFingerprint(step.Path)
	if err != nil || fingerprint == step.Before || fingerprint == "" {
		return wrapWriteError(step.Path, err)
	}
	if step.Op == Remove {
		return fmt.Errorf("%s was edited after an interrupted commit that removes it; move it elsewhere to continue", step.Path)
	}
	return fmt.Errorf("%s was edited after an interrupted commit that replaces it with %s; "+
		"remove the one that you do not want", step.Path, step.Slot)
}

func isRemovedBy(steps []Step, name string) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		return step.Op == Remove && strings.HasPrefix(name+"/", step.Path+"/")
	})
}

// computeFingerprint hashes the content of a file, or the names, sizes and modification times below a directory.
// It returns "" if name does not exist.
func (j Journal) computeFingerprint(name string) (string, error) {
	info, err := j.Root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	digest := sha256.New()
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		var file *os.File
		if file, err = j.Root.Open(name); err == nil {
			defer file.Close()
			_, err = io.Copy(digest, file)
		}
	case info.IsDir():
		err = fs.WalkDir(j.Root.FS(), name, func(entryPath string, _ fs.DirEntry, _ error) error {
			if info, err := j.Root.Lstat(entryPath); err == nil && !info.IsDir() { // an inaccessible file cannot have been edited
				fmt.Fprintln(digest, entryPath, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return hex.EncodeToString(digest.Sum(nil)), err
}
