package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func workspaceFunctions() []Function {
	path, dir := types.Named("path", types.S), types.Named("folder", types.S)
	paths, options := types.Named("paths", AnyArray), types.Named("options", AnyObject)
	return []Function{{
		Name: "workspace.read",
		Description: "Parses a file in the format of its extension, and returns the document `{id, path, value}`. " +
			"If the file cannot be read or parsed, it returns `{path, error}` and the gate fails.",
		Parameters: types.Args(path), Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return readDocument(session, terms.String(args[0]), readOptions{}, ast.InternedEmptyObject), nil
		},
	}, {
		Name:        "workspace.read_with",
		Description: "Like `workspace.read`, with parser options.",
		Parameters:  types.Args(path, options), Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			var options readOptions
			if err := decodeOptions(args[1], &options); err != nil {
				return nil, err
			}
			return readDocument(session, terms.String(args[0]), options, args[1]), nil
		},
	}, {
		Name:        "workspace.read_all",
		Description: "Like `workspace.read_with`, for a list of files, which it parses in parallel.",
		Parameters:  types.Args(paths, options), Result: AnyArray,
		Call: readDocuments,
	}, {
		Name: "workspace.resolve",
		Description: "Returns the entry `{path, real, kind, link}` of a path. `real` is the path with symlinks resolved. " +
			"`kind` is `file`, `folder`, `special`, `missing` or `outside`; a path below a directory that cannot be listed " +
			"is `special`. The lookup is case-sensitive on every file system. " +
			"If the path passes through a dangling symlink, `target` is the path that it would resolve to.",
		Parameters: types.Args(path), Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return EntryTerm(session.resolve(args[0])), nil
		},
	}, {
		Name:        "workspace.resolve_ignoring_case",
		Description: "Like `workspace.resolve`, but case-insensitive. The entry's `path` is spelled as on disk.",
		Parameters:  types.Args(path), Result: AnyObject,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return EntryTerm(session.Snapshot.ResolveIgnoringCase(terms.String(args[0]))), nil
		},
	}, {
		Name:        "workspace.list",
		Description: "Returns the entries of a directory, sorted by name. The list is empty if the path is not a directory.",
		Parameters:  types.Args(dir), Result: AnyArray,
		Call: listDirectory,
	}, {
		Name: "workspace.find",
		Description: "Returns the entries below a directory whose relative path matches `glob`. " +
			"It skips the same paths as the search for subjects.",
		Parameters: types.Args(dir, types.Named("glob", types.S)), Result: AnyArray,
		Call: findEntries,
	}, {
		Name: "workspace.inventory",
		Description: "Returns every file and symlink below a directory as `{name, path, size, target}`. " +
			"`name` is relative to the directory, and `target` is a symlink's target or null. " +
			"It does not follow symlinks, and skips only the names that match a glob in `skipped`.",
		Parameters: types.Args(dir, types.Named("skipped", AnyArray)), Result: AnyArray,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			return listInventory(session, session.resolve(args[0]), args[1], func(string, bool) bool { return false })
		},
	}, {
		Name: "workspace.digests",
		Description: "Returns an object that maps each path to the file's hexadecimal hash, or to null if it cannot be read. " +
			"`algorithm` is `md5`, `sha1` or `sha256`. With the suffix `-text`, line endings are converted to LF and " +
			"invalid UTF-8 to U+FFFD before hashing.",
		Parameters: types.Args(paths, types.Named("algorithm", types.S)), Result: AnyObject,
		Call: computeDigests,
	}, {
		Name:        "workspace.modified",
		Description: "Returns a file's modification time in nanoseconds, or null if the path is not a file.",
		Parameters:  types.Args(path), Result: types.A,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			_, modified := session.Snapshot.Stat(session.resolve(args[0]))
			return buildNanosecondsTerm(modified), nil
		},
	}, {
		Name:        "workspace.size",
		Description: "Returns a file's size in bytes, or 0 if the path is not a file.",
		Parameters:  types.Args(path), Result: types.N,
		Call: func(session *Session, args []*ast.Term) (*ast.Term, error) {
			size, _ := session.Snapshot.Stat(session.resolve(args[0]))
			return ast.InternedTerm(size), nil
		},
	}, {
		Name: "workspace.changed",
		Description: "Returns the sorted paths that have changed since an earlier round of this action, or a gate that it " +
			"evaluated, read or looked them up. It ignores the action's own effects, and new entries in a directory " +
			"that was only listed.",
		Result: AnyArray,
		Call: func(session *Session, _ []*ast.Term) (*ast.Term, error) {
			if session.History == nil {
				return nil, errNotInCommand
			}
			return buildStringArray(session.History.ListChanged(session.Snapshot)), nil
		},
	}}
}

// readDocument returns the document at path, or {path, error}. optionsTerm is the term that options was decoded from.
func readDocument(session *Session, path string, options readOptions, optionsTerm *ast.Term) *ast.Term {
	parsed, err := session.Snapshot.ReadDocument(path, options.resolveFor(path))
	if err == nil {
		return session.RegisterDocument(parsed, []string{"read", path, optionsTerm.String()})
	}
	readErr := session.redactReadError(document.WithPath(path, err))
	if options.Optional {
		return ErrorResult(readErr)
	}
	return session.ReportReadError(readErr)
}

func readDocuments(session *Session, args []*ast.Term) (*ast.Term, error) {
	paths, err := terms.Strings(args[0])
	if err != nil || len(paths) == 0 {
		return ast.InternedEmptyArray, err
	}
	var options readOptions
	if err := decodeOptions(args[1], &options); err != nil {
		return nil, err
	}
	// Fill the snapshot's cache in parallel. The session is not safe for concurrent use, so it gets the results afterwards.
	_, err = parallel.TryMap(paths, func(path string) (*snapshot.Parsed, error) {
		parsed, _ := session.Snapshot.ReadDocument(path, options.resolveFor(path))
		return parsed, session.Context.Err()
	})
	if err != nil {
		return nil, err
	}
	return terms.ArrayOf(paths, func(path string) *ast.Term { return readDocument(session, path, options, args[1]) }), nil
}

func listDirectory(session *Session, args []*ast.Term) (*ast.Term, error) {
	dir := session.resolve(args[0])
	entries, err := session.Snapshot.List(dir, func(string) bool { return true })
	if err != nil {
		session.ReportReadError(document.WithPath(dir.Real, fmt.Errorf("the folder cannot be listed: %w", err)))
	}
	return terms.ArrayOf(entries, func(entry snapshot.Entry) *ast.Term { return EntryTerm(entry) }), nil
}

func computeDigests(session *Session, args []*ast.Term) (*ast.Term, error) {
	algorithm, asText := strings.CutSuffix(terms.String(args[1]), "-text")
	if snapshot.HashAlgorithms[algorithm] == nil {
		return nil, message.NewUnknownNameError("algorithm", algorithm, slices.Sorted(maps.Keys(snapshot.HashAlgorithms)))
	}
	options := snapshot.HashOptions{Algorithm: algorithm, AsText: asText}
	paths, err := terms.Strings(args[0])
	slices.Sort(paths)
	return ast.ObjectTerm(parallel.Map(slices.Compact(paths), func(path string) [2]*ast.Term {
		if digest, err := session.Snapshot.ComputeDigestByName(path, options); err == nil {
			return terms.Field(path, digest)
		}
		return terms.TermField(path, ast.InternedNullTerm)
	})...), err
}

func findEntries(session *Session, args []*ast.Term) (*ast.Term, error) {
	dir, glob := session.resolve(args[0]), terms.String(args[1])
	if !doublestar.ValidatePattern(glob) {
		return nil, fmt.Errorf("%q is not a valid glob", glob)
	}
	tree, err := session.Snapshot.Walk(dir)
	if err != nil {
		return nil, err
	}
	for _, listErr := range tree.ListErrors {
		session.ReportReadError(listErr)
	}
	var matches []*ast.Term
	for _, entry := range tree.Entries[1:] {
		if doublestar.MatchUnvalidated(glob, trimDirectory(entry, dir)) {
			matches = append(matches, EntryTerm(entry))
		}
	}
	return ast.ArrayTerm(matches...), nil
}
