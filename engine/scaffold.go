package engine

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/scaffold"
)

// NewPack writes a working pack in the policy root at dir, and returns the paths of its files: a schema, a rule and
// its tests. With extends, that rule joins a gate of another pack. No existing file is changed.
func NewPack(dir, name, extends string) (written []string, err error) {
	defer recoverInto(&err)
	root, err := pack.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	var existingRoots []string
	if root != nil {
		existingRoots = []string{dir}
	} else if err := requireNoPlainRego(dir); err != nil {
		return nil, err
	}
	loaded, err := New(Options{Policies: existingRoots})
	if err != nil {
		return nil, err
	}
	files, err := scaffold.RenderFiles(loaded.policies.Catalog, name, extends)
	if err != nil {
		return nil, err
	}
	if err := validateScaffold(files, existingRoots); err != nil {
		return nil, fmt.Errorf("a pack named %q would not load: %w", name, err)
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		written = append(written, filepath.Join(dir, file))
	}
	return written, scaffold.Write(dir, name, files)
}

func requireNoPlainRego(dir string) error {
	regoFile := conftest.FindRegoFile(dir)
	if regoFile == "" {
		return nil
	}
	return fmt.Errorf("%s is plain Rego, which would no longer run with a pack beside it; name another directory", regoFile)
}

// validateScaffold loads a temporary copy of files, which rejects a pack name that is a keyword of Rego or CUE.
func validateScaffold(files fs.FS, existingRoots []string) error {
	tempDir, err := os.MkdirTemp("", "evaluate-new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDir) //nolint:errcheck // the system cleans its temporary directory
	if err := os.CopyFS(tempDir, files); err != nil {
		return err
	}
	_, err = New(Options{Policies: append(existingRoots, tempDir)})
	return err
}
