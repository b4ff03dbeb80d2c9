package builtin

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/git"
	"github.com/rulegate/evaluate/engine/internal/workspace/gitignore"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

func gitFunctions() []Function {
	dir, skipped := types.Named("folder", types.S), types.Named("skipped", AnyArray)
	return []Function{{
		Name: "git.changes",
		Description: "Compares a directory with a revision, and returns the lists of names `{modified, created, removed}`. " +
			"`created` omits the files that git ignores. It runs no program that the repository configures.",
		Parameters: types.Args(dir, types.Named("revision", types.S)), Result: AnyObject,
		Call: listGitChanges,
	}, {
		Name: "git.ignore_rules",
		Description: "Returns the ignore rules in effect below a directory, as `{prefix, directories, exceptions}`. " +
			"`exceptions` lists the tracked files that match a pattern. " +
			"It reads no rules below a name that matches a glob in `skipped`.",
		Parameters: types.Args(dir, skipped), Result: AnyObject,
		Call: captureIgnoreRules,
	}, {
		Name: "git.inventory",
		Description: "Like `workspace.inventory`, without the paths that `rules`, a result of `git.ignore_rules`, ignores. " +
			"An ignored path in `rules.exceptions` is listed with all that it contains.",
		Parameters: types.Args(dir, skipped, types.Named("rules", AnyObject)), Result: AnyArray,
		Call: listUnignored,
	}}
}

func listGitChanges(session *Session, args []*ast.Term) (*ast.Term, error) {
	dir := session.resolve(args[0])
	if dir.Kind != snapshot.Directory {
		return nil, fmt.Errorf("%s is no folder of the workspace", dir.Path)
	}
	changes, err := git.Compare(session.Context, session.Snapshot, dir, terms.String(args[1]))
	return ast.ObjectTerm(
		terms.TermField("modified", buildStringArray(changes.Modified)),
		terms.TermField("created", buildStringArray(changes.Created)),
		terms.TermField("removed", buildStringArray(changes.Removed)),
	), err
}

// ignoreRules is the result of git.ignore_rules.
type ignoreRules struct {
	gitignore.Rules
	// Exceptions lists the paths to which no pattern applies.
	Exceptions []string `json:"exceptions"`
}

func captureIgnoreRules(session *Session, args []*ast.Term) (*ast.Term, error) {
	dir := session.resolve(args[0])
	if dir.Kind != snapshot.Directory {
		return nil, fmt.Errorf("%s is not a directory of the workspace", dir.Path)
	}
	matcher, trackedFiles := loadIgnoreMatcher(session, filepath.Join(session.Snapshot.Dir, dir.Real))
	if _, err := walkInventory(session, dir, args[1], matcher.IsIgnored); err != nil { // the walk loads the rules
		return nil, err
	}
	rules := ignoreRules{Rules: matcher.Rules(), Exceptions: []string{}}
	for _, name := range trackedFiles {
		if matcher.IsIgnored(name, false) {
			rules.Exceptions = append(rules.Exceptions, name)
		}
	}
	value, err := ast.InterfaceToValue(rules)
	return ast.NewTerm(value), err
}

// loadIgnoreMatcher returns the matcher and the tracked files for osDir. If git cannot list
// the tracked files, the matcher ignores nothing, so that none of them is skipped.
func loadIgnoreMatcher(session *Session, osDir string) (*gitignore.Matcher, []string) {
	matcher := gitignore.New(osDir)
	if matcher.IsIgnored(".", true) { // the enclosing repository's rules would hide every file
		matcher = gitignore.NewAt(osDir, osDir)
	}
	if !gitignore.HasIndex(osDir) {
		return matcher, nil
	}
	trackedFiles, err := git.ListTracked(session.Context, osDir)
	if err != nil {
		return gitignore.NewFromRules(gitignore.Rules{Prefix: "."}), nil
	}
	return matcher, trackedFiles
}

func listUnignored(session *Session, args []*ast.Term) (*ast.Term, error) {
	var rules ignoreRules
	if err := terms.DecodeSubset(args[2], &rules); err != nil {
		return nil, fmt.Errorf("rules is not a result of git.ignore_rules: %w", err)
	}
	matcher := gitignore.NewFromRules(rules.Rules)
	dir := session.resolve(args[0])
	isException, containsException := map[string]bool{}, map[string]bool{}
	for _, name := range rules.Exceptions {
		entry := session.Snapshot.Resolve(dir.Path + "/" + name)
		if matcher.IsIgnored(name, entry.Kind == snapshot.Directory && !entry.Link) {
			isException[name] = true
			for _, parent := range paths.Ancestors(name) {
				containsException[parent] = true
			}
		}
	}
	return listInventory(session, dir, args[1], func(name string, isDir bool) bool {
		if isException[name] || containsException[name] || !matcher.IsIgnored(name, isDir) {
			return false
		}
		return !slices.ContainsFunc(paths.Ancestors(name), func(parent string) bool { return isException[parent] })
	})
}
