package pack

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// CoreSchemas returns the built-in schemas. A workspace's settings are validated with them before there is a catalog.
var CoreSchemas = sync.OnceValue(func() *cue.Schemas { return cue.New(builtInRoot.openSchemaDir) })

// OpenWorkspace returns the environment of the workspace at dir. The caller closes its Snapshot.
func (c *Catalog) OpenWorkspace(dir string) (builtin.Environment, error) {
	snap, settings, err := config.Open(dir, CoreSchemas())
	if err != nil {
		return builtin.Environment{}, err
	}
	for _, pack := range c.Packs() {
		if pack.State != "" && !slices.Contains(snap.StateDirs, pack.State) {
			snap.StateDirs = append(snap.StateDirs, pack.State)
		}
	}
	env := builtin.NewEnvironment(snap, c.Schemas, &c.expressions)
	env.Settings = settings
	return env, nil
}

// OpenSubdirectory returns an environment whose workspace is the directory dir of parent's, with the same limits.
// The caller closes its Snapshot.
func (c *Catalog) OpenSubdirectory(parent builtin.Environment, dir string) (builtin.Environment, error) {
	snap, err := snapshot.Open(filepath.Join(parent.Snapshot.Dir, dir))
	if err != nil {
		return builtin.Environment{}, err
	}
	snap.Limits = parent.Snapshot.Limits
	snap.StateDirs = parent.Snapshot.StateDirs
	snap.Lease = parent.Snapshot.Lease
	env := builtin.NewEnvironment(snap, c.Schemas, &c.expressions)
	env.Now = parent.Now
	return env, nil
}
