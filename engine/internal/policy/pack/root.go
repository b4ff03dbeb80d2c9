package pack

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rulegate/evaluate/library"
	"github.com/rulegate/evaluate/policies"
	"github.com/rulegate/evaluate/schemas"
)

// ManifestName is the file that makes a directory a pack.
const ManifestName = "pack.yaml"

// Root is a policy root: the three directories that contain packs.
type Root struct {
	policies, schemas, library directory
	// isPrevalidated is set if tests validate the root's packs, so that start-up need not.
	isPrevalidated bool
}

type directory struct {
	fs.FS
	name string
}

// formatPath returns the name in messages of a file in the directory.
func (d directory) formatPath(file string) string { return path.Join(d.name, file) }

var builtInRoot = &Root{
	policies:       directory{policies.FS, "policies"},
	schemas:        directory{schemas.FS, "schemas"},
	library:        directory{library.FS, "library"},
	isPrevalidated: true,
}

// OpenRoot returns the policy root at dir, or nil if dir contains no pack.
func OpenRoot(dir string) (*Root, error) {
	openDir := func(name string) directory {
		return directory{os.DirFS(filepath.Join(dir, name)), filepath.Join(dir, name)}
	}
	root := &Root{policies: openDir("policies"), schemas: openDir("schemas"), library: openDir("library")}
	if err := root.checkManifestNames(); err != nil {
		return nil, err
	}
	if len(root.PackNames()) > 0 {
		return root, nil
	}
	for _, pattern := range []string{ManifestName, "*/" + ManifestName} {
		misplaced, _ := fs.Glob(os.DirFS(dir), pattern) // fails only on a bad pattern
		if len(misplaced) > 0 {
			return nil, fmt.Errorf("%s: a pack belongs in ROOT/policies/NAME/, and the policy path to pass is ROOT",
				filepath.Join(dir, misplaced[0]))
		}
	}
	return nil, nil //nolint:nilnil // plain Rego has no root
}

// PackNames returns the names of the root's packs.
func (r *Root) PackNames() (names []string) {
	manifests, _ := fs.Glob(r.policies, "*/"+ManifestName) // fails only on a bad pattern
	for _, manifest := range manifests {
		names = append(names, path.Dir(manifest))
	}
	return names
}

// Dirs returns the directories that the root's packs are loaded from.
func (r *Root) Dirs() []string {
	dirs := []string{r.policies.name}
	for _, name := range r.PackNames() {
		dirs = append(dirs, r.schemas.formatPath(name), r.library.formatPath(name))
	}
	return dirs
}

// Files returns the path of each file in the three directories.
func (r *Root) Files() (names []string) {
	for _, dir := range []directory{r.policies, r.schemas, r.library} {
		matches, _ := doublestar.Glob(dir, "*/**", doublestar.WithFilesOnly()) // fails only on a bad pattern
		for _, name := range matches {
			names = append(names, dir.formatPath(name))
		}
	}
	return names
}

// openSchemaDir returns a pack's directory of schemas, and its name in messages.
func (r *Root) openSchemaDir(packName string) (fs.FS, string, error) {
	files, err := fs.Sub(r.schemas.FS, packName)
	return files, r.schemas.formatPath(packName), err
}
