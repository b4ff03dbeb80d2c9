// Package git compares a directory with a revision. It asks git only for names and hashes,
// since git's own comparison runs filter programs that the repository chooses.
package git

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// Changes contains sorted paths, relative to the directory that was compared.
type Changes struct {
	Modified, Created, Removed []string
}

func runGit(ctx context.Context, dir string, args ...string) (string, error) {
	gitArgs := append([]string{"-c", "core.fsmonitor=false"}, args...)
	command := exec.CommandContext(ctx, "git", gitArgs...) //nolint:gosec // fixed commands
	command.Dir = dir
	// A git hook inherits these, and they would make git take dir for the top of its repository.
	inherited := slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	command.Env = slices.Concat(inherited, []string{
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "LC_ALL=C", emptyVariable + "=",
	})
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(output), nil
}

// ResolveTree returns the hash of a revision's tree, in the repository that contains dir.
func ResolveTree(ctx context.Context, dir, revision string) (string, error) {
	tree, err := runGit(ctx, dir, "rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return "", fmt.Errorf("%q is not a git revision here (%w)", revision, err)
	}
	return strings.TrimSpace(tree), nil
}

// ListTracked returns the files of the index that are below dir, including those of submodules, relative to dir.
func ListTracked(ctx context.Context, dir string) ([]string, error) {
	output, err := runGit(ctx, dir, "ls-files", "-z", "--cached", "--recurse-submodules")
	return splitRecords(output), err
}

// HasRevision reports whether revision exists in the repository that contains dir.
func HasRevision(ctx context.Context, dir, revision string) bool {
	_, err := ResolveTree(ctx, dir, revision)
	return err == nil
}

// ListCleanable returns the paths, relative to dir, that "git clean" would remove. It removes nothing.
// Each of options must be -d, -f, -x, -X or --exclude=PATTERN.
func ListCleanable(ctx context.Context, dir string, options, pathspecs []string) ([]string, error) {
	output, err := runGit(ctx, dir, slices.Concat([]string{"clean"}, options, []string{"--dry-run", "--"}, pathspecs)...)
	var names []string
	for line := range strings.SplitSeq(output, "\n") {
		name, isRemoval := strings.CutPrefix(line, "Would remove ")
		if !isRemoval {
			continue
		}
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			name = unquoted
		}
		names = append(names, strings.TrimSuffix(name, "/"))
	}
	return names, err
}

func splitRecords(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}
