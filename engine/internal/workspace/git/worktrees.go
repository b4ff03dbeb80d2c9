package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// ListWorktrees returns the real paths of the working trees of the repository that contains the absolute path dir,
// including the main one. It returns none if the repository has no linked worktree.
func ListWorktrees(ctx context.Context, dir string) (worktrees []string, err error) {
	if !mayHaveLinkedWorktree(dir) {
		return nil, nil
	}
	output, err := runGit(ctx, dir, "worktree", "list", "--porcelain", "-z")
	for _, record := range splitRecords(output) {
		worktree, isWorktree := strings.CutPrefix(record, "worktree ")
		if isWorktree && paths.Exists(filepath.Join(worktree, ".git")) { // not bare, and not deleted
			worktrees = append(worktrees, paths.ResolveSymlinks(worktree))
		}
	}
	return worktrees, err
}

// mayHaveLinkedWorktree avoids starting git in an ordinary clone.
func mayHaveLinkedWorktree(dir string) bool {
	dirs := paths.SelfAndAncestors(dir)
	index := slices.IndexFunc(dirs, func(dir string) bool { return paths.Exists(filepath.Join(dir, ".git")) })
	if index < 0 {
		return false
	}
	info, err := os.Stat(filepath.Join(dirs[index], ".git"))
	return err == nil && (!info.IsDir() || paths.Exists(filepath.Join(dirs[index], ".git", "worktrees")))
}
