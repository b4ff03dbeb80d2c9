package hook

import (
	"context"
	"os"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/workspace/git"
)

// newShellEnvironment exposes the variables that have the same value in the hook and in the agent's shell.
func newShellEnvironment(ctx context.Context) shell.Environment {
	names := []string{"HOME", "TMPDIR"}
	for _, agentHost := range host.All() {
		names = append(names, agentHost.ProjectDirVariable)
	}
	variables := map[string]string{}
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			variables[name] = value
		}
	}
	return shell.Environment{Variables: variables, ReadDir: os.ReadDir, Git: gitQueries{ctx}}
}

// gitQueries implements [shell.Git].
type gitQueries struct {
	ctx context.Context //nolint:containedctx // it exists only while one event is analyzed
}

func (g gitQueries) ListCleanable(dir string, options, pathspecs []string) []string {
	names, _ := git.ListCleanable(g.ctx, dir, options, pathspecs) // the agent's command would fail too
	return names
}

func (g gitQueries) IsRevision(dir, name string) bool { return git.HasRevision(g.ctx, dir, name) }
