package git

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

const (
	symlinkMode   = "120000"
	submoduleMode = "160000"
)

// An object is an entry of a tree or of the index.
type object struct {
	path, mode, hash string
}

// A comparison compares one directory of one repository with a tree.
type comparison struct {
	files  *snapshot.Snapshot
	dir    snapshot.Entry
	osDir  string
	config config
	// sparse contains the index entries that a sparse checkout omits from the working tree.
	sparse  map[string]object
	changes Changes
}

// Compare returns how dir differs from revision, including inside submodules. A file that git ignores is not created.
func Compare(ctx context.Context, files *snapshot.Snapshot, dir snapshot.Entry, revision string) (Changes, error) {
	c := &comparison{files: files, dir: dir, osDir: filepath.Join(files.Dir, dir.Real)}
	objects, err := listTree(ctx, c.osDir, revision)
	if err != nil {
		return Changes{}, err
	}
	if c.config, err = readConfig(ctx, c.osDir); err != nil {
		return Changes{}, err
	}
	if err := c.findSparseEntries(ctx); err != nil {
		return Changes{}, err
	}
	if err := c.compareObjects(ctx, objects); err != nil {
		return Changes{}, err
	}
	if err := c.findCreated(ctx, objects); err != nil {
		return Changes{}, err
	}
	slices.Sort(c.changes.Modified)
	slices.Sort(c.changes.Created)
	slices.Sort(c.changes.Removed)
	return c.changes, nil
}

func listTree(ctx context.Context, dir, revision string) ([]object, error) {
	tree, err := ResolveTree(ctx, dir, revision)
	if err != nil {
		return nil, err
	}
	output, err := runGit(ctx, dir, "ls-tree", "-r", "-z", tree)
	var objects []object
	for _, record := range splitRecords(output) {
		header, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(header) // mode, type, hash
		objects = append(objects, object{path: name, mode: fields[0], hash: fields[2]})
	}
	return objects, err
}

func (c *comparison) resolve(name string) snapshot.Entry {
	return c.files.Resolve(path.Join(c.dir.Real, name))
}

func (c *comparison) exists(name string) bool {
	entry := c.resolve(name)
	return entry.Link || entry.Kind != snapshot.Missing
}

func (c *comparison) findSparseEntries(ctx context.Context) error {
	if !c.config.isSparse {
		return nil
	}
	output, err := runGit(ctx, c.osDir, "ls-files", "-z", "-t", "--stage")
	c.sparse = map[string]object{}
	for _, record := range splitRecords(output) {
		header, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(header) // tag, mode, hash, stage
		if fields[0] == "S" && !c.exists(name) {
			c.sparse[name] = object{path: name, mode: fields[1], hash: fields[2]}
		}
	}
	return err
}

func (c *comparison) compareObjects(ctx context.Context, objects []object) error {
	var mismatches []object
	for i, isUnchanged := range parallel.Map(objects, c.matchesContent) {
		tracked := objects[i]
		indexed, isSparse := c.sparse[tracked.path]
		switch {
		case isUnchanged, isSparse && indexed.hash == tracked.hash:
		case isSparse:
			c.changes.Modified = append(c.changes.Modified, tracked.path)
		case !c.exists(tracked.path):
			c.changes.Removed = append(c.changes.Removed, tracked.path)
		case tracked.mode == submoduleMode:
			if err := c.compareSubmodule(ctx, tracked); err != nil {
				return err
			}
		default:
			mismatches = append(mismatches, tracked)
		}
	}
	modified, err := c.excludeConverted(ctx, mismatches)
	for _, tracked := range modified {
		c.changes.Modified = append(c.changes.Modified, tracked.path)
	}
	return err
}

func (c *comparison) compareSubmodule(ctx context.Context, submodule object) error {
	dir := c.resolve(submodule.path)
	isDir := dir.Kind == snapshot.Directory && !dir.Link
	if isDir && !c.exists(path.Join(submodule.path, ".git")) {
		return nil // the submodule is not initialized
	}
	if !isDir || !HasRevision(ctx, filepath.Join(c.files.Dir, dir.Real), submodule.hash) {
		c.changes.Modified = append(c.changes.Modified, submodule.path)
		return nil
	}
	nested, err := Compare(ctx, c.files, dir, submodule.hash)
	appendNested := func(paths, names []string) []string {
		for _, name := range names {
			paths = append(paths, path.Join(submodule.path, name))
		}
		return paths
	}
	c.changes.Modified = appendNested(c.changes.Modified, nested.Modified)
	c.changes.Created = appendNested(c.changes.Created, nested.Created)
	c.changes.Removed = appendNested(c.changes.Removed, nested.Removed)
	return err
}

func (c *comparison) findCreated(ctx context.Context, objects []object) error {
	output, err := runGit(ctx, c.osDir, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	seen := map[string]bool{}
	for _, tracked := range objects {
		seen[tracked.path] = true
	}
	for _, record := range splitRecords(output) {
		name := path.Clean(record) // a nested repository has a trailing slash
		_, isSparse := c.sparse[name]
		if !seen[name] && (isSparse || c.exists(name)) {
			c.changes.Created = append(c.changes.Created, name)
		}
		seen[name] = true
	}
	return err
}
