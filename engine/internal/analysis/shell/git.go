package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

func (s *scope) recordGit(args []string, stdin string) {
	global := parseLeadingArgs(args, "C c git-dir work-tree namespace")
	if dir := global.optionValue("C"); dir != "" {
		s = s.newSubshellIn(dir)
	}
	subcommand, subcommandArgs := global.operandAt(0), global.operandsFrom(1)
	if spec := s.lookupSpec("git " + subcommand); spec != nil {
		s.recordChanges(spec, subcommandArgs)
		return
	}
	switch subcommand {
	case "checkout":
		s.recordGitCheckout(subcommandArgs)
	case "clean":
		s.recordGitClean(subcommandArgs)
	case "stash":
		s.recordGitStash(subcommandArgs)
	case "init":
		dir := parseArgs(subcommandArgs, "b initial-branch template object-format ref-format separate-git-dir").operandAt(0)
		s.recordWithIntent(MaybeWrite, Mkdir, path.Join(dir, ".git"))
	case "apply", "am":
		s.recordGitApply(subcommandArgs, stdin)
	case "mv":
		s.recordCopy("mv", subcommandArgs)
	default:
		s.recordPathArguments(MaybeWrite, parseArgs(subcommandArgs, "m message output").operands)
	}
}

// canQueryGit reports whether the repository of the working directory is available.
func (s *scope) canQueryGit() bool {
	const queryCost = maxSteps / 200 // each query starts a process
	return s.environment.Git != nil && !strings.Contains(s.workingDir, unknown) && s.consumeSteps(queryCost)
}

func (s *scope) recordGitCheckout(args []string) {
	parsed := parseArgs(args, "")
	if parsed.hasOption("b", "B", "orphan") { // the operands are a branch and a revision
		s.recordPathArguments(MaybeWrite, parsed.operands)
		return
	}
	// Unless it follows "--", git takes a first operand that is both a path and a revision as the revision.
	first := parsed.operandAt(0)
	isAmbiguous := first != "" && !slices.Contains(args[:slices.Index(args, first)], "--") &&
		paths.Exists(s.joinWorkingDir(first))
	if isAmbiguous && s.canQueryGit() && s.environment.Git.IsRevision(s.workingDir, first) {
		s.recordPathArguments(Write, parsed.operandsFrom(1))
	} else {
		s.recordPathArguments(Write, parsed.operands)
	}
}

func (s *scope) recordGitClean(args []string) {
	parsed := parseArgs(args, "e exclude")
	if parsed.hasOption("n", "dry-run") {
		return
	}
	var options []string
	for _, name := range []string{"d", "f", "x", "X"} {
		for range parsed.options[name] { // a second -f includes nested repositories
			options = append(options, "-"+name)
		}
	}
	for _, pattern := range parsed.optionValues("e", "exclude") {
		options = append(options, "--exclude="+pattern)
	}
	s.recordUntrackedRemoval(options, parsed.operands)
}

// recordGitStash is for "git stash", which removes the untracked files that it saves.
func (s *scope) recordGitStash(args []string) {
	parsed := parseArgs(args, "m message")
	s.recordPathArguments(MaybeWrite, parsed.operands)
	pathspecs := parsed.operands
	switch parsed.operandAt(0) {
	case "push":
		pathspecs = parsed.operandsFrom(1)
	case "save":
		pathspecs = nil
	case "show":
		return
	}
	if len(pathspecs) == 0 {
		pathspecs = []string{":/"} // the whole working tree
	}
	if parsed.hasOption("a", "all") {
		s.recordUntrackedRemoval([]string{"-d", "-x"}, pathspecs)
	} else if parsed.hasOption("u", "include-untracked") {
		s.recordUntrackedRemoval([]string{"-d"}, pathspecs)
	}
}

func (s *scope) recordUntrackedRemoval(cleanOptions, pathspecs []string) {
	if s.canQueryGit() {
		s.record(Remove, s.environment.Git.ListCleanable(s.workingDir, cleanOptions, pathspecs)...)
	} else {
		s.recordPathArguments(MaybeWrite, pathspecs)
	}
}
