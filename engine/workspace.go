package engine

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// In returns the engine for the workspace at root: one that also has the policies and data that its
// .evaluate.yaml names, and none of another workspace's. They are recompiled only if they have changed.
// [Engine.Check], [Engine.Ask], [Engine.Do] and [Engine.Hook] call it, so a caller needs it only
// to list what a workspace adds.
func (e *Engine) In(root string) (_ *Engine, err error) {
	defer recoverInto(&err)
	options := e.options
	options.Workspace = root
	policyDigest, err := computePolicyDigest(options)
	if err != nil {
		return nil, err
	}
	for _, loaded := range []*Engine{e, e.latest.Load()} {
		if loaded != nil && loaded.policyDigest == policyDigest {
			return loaded, nil
		}
	}
	loaded, err := New(options)
	e.latest.Store(loaded)
	return loaded, err
}

// computePolicyDigest returns a digest of all that the workspace's settings add and, with options.Reloads, of
// the caller's policies and data. It returns "" if there are none.
func computePolicyDigest(options Options) (string, error) {
	declared, err := readWorkspaceSources(options.Workspace)
	if options.Reloads {
		declared.Policies = slices.Concat(options.Policies, declared.Policies)
		declared.Data = slices.Concat(options.Data, declared.Data)
	}
	if err != nil || len(declared.Policies)+len(declared.Data)+len(declared.Namespaces) == 0 {
		return "", err
	}
	sources := conftest.Sources{Data: declared.Data}
	var names []string
	for _, path := range declared.Policies {
		policyRoot, _ := pack.OpenRoot(path) // New reports the error
		if policyRoot != nil {
			names = append(names, policyRoot.Files()...)
		} else {
			sources.Policies = append(sources.Policies, path)
		}
	}
	digest := sha256.New()
	absolute, err := filepath.Abs(options.Workspace)
	fmt.Fprintf(digest, "%q %q", absolute, declared)
	for _, name := range append(names, sources.Files()...) {
		content, _ := os.ReadFile(name) //nolint:gosec // the settings name the file, and New reports a read error
		fmt.Fprintf(digest, "%q %x", name, sha256.Sum256(content))
	}
	return string(digest.Sum(nil)), err
}
