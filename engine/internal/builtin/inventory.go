package builtin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// This file has the directory walk that workspace.inventory and the git builtins share.

// A pathFilter reports whether to skip name, a path relative to the directory that is walked.
type pathFilter func(name string, isDir bool) bool

func trimDirectory(entry, dir snapshot.Entry) string {
	return strings.TrimPrefix(entry.Path, dir.Path+"/")
}

// walkInventory walks dir without the entries that match skippedGlobs or isIgnored.
func walkInventory(
	session *Session,
	dir snapshot.Entry,
	skippedGlobs *ast.Term,
	isIgnored pathFilter,
) (snapshot.Tree, error) {
	skipped, err := terms.Strings(skippedGlobs)
	if err != nil {
		return snapshot.Tree{}, err
	}
	for _, glob := range skipped {
		if !doublestar.ValidatePattern(glob) {
			return snapshot.Tree{}, fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return session.Snapshot.WalkWithoutLinks(dir, func(entry snapshot.Entry) bool {
		name := trimDirectory(entry, dir)
		isDir := entry.Kind == snapshot.Directory && !entry.Link
		return isIgnored(name, isDir) || slices.ContainsFunc(skipped, func(glob string) bool {
			if base, atAnyDepth := strings.CutPrefix(glob, "**/"); atAnyDepth && !strings.Contains(base, "/") {
				return doublestar.MatchUnvalidated(base, path.Base(name))
			}
			return doublestar.MatchUnvalidated(glob, name)
		})
	})
}

// listInventory returns {name, path, size, target} for each file and symlink that walkInventory finds.
func listInventory(session *Session, dir snapshot.Entry, skippedGlobs *ast.Term, isIgnored pathFilter) (*ast.Term, error) {
	tree, err := walkInventory(session, dir, skippedGlobs, isIgnored)
	if err != nil {
		return nil, err
	}
	for _, listErr := range tree.ListErrors {
		session.ReportReadError(listErr)
	}
	entries := slices.DeleteFunc(
		tree.Entries[1:],
		func(entry snapshot.Entry) bool { return !entry.Link && entry.Kind != snapshot.File },
	)
	return ast.ArrayTerm(parallel.Map(entries, func(entry snapshot.Entry) *ast.Term {
		size, _ := session.Snapshot.Stat(entry)
		target := ast.InternedNullTerm
		if entry.Link {
			target = ast.StringTerm(session.Snapshot.ReadLink(entry))
		}
		return ast.ObjectTerm(
			terms.Field("name", trimDirectory(entry, dir)),
			terms.Field("path", entry.Path),
			terms.Field("size", int(size)),
			terms.TermField("target", target),
		)
	})...), nil
}
