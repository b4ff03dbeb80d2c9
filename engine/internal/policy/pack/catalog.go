// Package pack loads packs: their manifests, and on demand only the Rego, schemas and data that a command depends on.
package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/language/cel"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	yamlparser "github.com/rulegate/evaluate/engine/internal/parser/yaml"
	"github.com/rulegate/evaluate/engine/internal/policy/verdict"
)

// Catalog contains the built-in packs and the user's. It is safe for concurrent use.
type Catalog struct {
	Language *rego.Language
	Schemas  *cue.Schemas
	Verdict  *verdict.Evaluator

	roots       []*Root
	packs       map[string]*Pack
	expressions cel.Evaluator
	shadowing   shadowing

	indexes  parallel.Memo[string, packageIndex]
	modules  parallel.Memo[*moduleFile, *ast.Module]
	data     parallel.Memo[string, *ast.Term]
	gates    parallel.Memo[string, *Gate]
	sources  parallel.Memo[string, map[string]Source]
	programs parallel.Memo[string, *rego.Program]
}

// reservedNames have another meaning under data, or in a rule's id.
var reservedNames = []string{libRoot, privateLibRoot, libraryRoot, "policy"}

// NewCatalog reads every manifest. It also validates the user's packs in full,
// so that an invalid pack is an error even in a workspace that has none of its subjects.
func NewCatalog(language *rego.Language, userRoots ...*Root) (*Catalog, error) {
	catalog := &Catalog{Language: language, roots: append([]*Root{builtInRoot}, userRoots...), packs: map[string]*Pack{}}
	catalog.Schemas = cue.New(catalog.openSchemaDir)
	catalog.Verdict = verdict.NewEvaluator(catalog)
	catalog.shadowing = detectShadowing(language, userRoots)
	for _, root := range catalog.roots {
		if err := catalog.addRoot(root); err != nil {
			return nil, err
		}
	}
	for _, root := range userRoots {
		if err := catalog.checkOrphanedFiles(root); err != nil {
			return nil, err
		}
	}
	if err := catalog.linkExtensions(); err != nil {
		return nil, err
	}
	for _, pack := range catalog.Packs() {
		for _, other := range catalog.packs {
			if other != pack {
				other.ReservedByOthers = append(other.ReservedByOthers, pack.Reserves...)
			}
		}
		if !pack.root.isPrevalidated {
			if err := catalog.Validate(pack, rego.Checked); err != nil {
				return nil, err
			}
		}
	}
	return catalog, nil
}

func (c *Catalog) addRoot(root *Root) error {
	packs, err := parallel.TryMap(root.PackNames(), func(name string) (*Pack, error) { return c.loadPack(root, name) })
	if err != nil {
		return err
	}
	for _, pack := range packs {
		c.packs[pack.Name] = pack
	}
	return nil
}

// loadPack decodes a manifest. Its commands are most of its text and a check needs none, so they are decoded lazily.
func (c *Catalog) loadPack(root *Root, name string) (*Pack, error) {
	manifestPath := path.Join(name, ManifestName)
	if c.IsNameTaken(name) {
		return nil, fmt.Errorf("%s: the name %q is taken; rename the pack's directory",
			root.policies.formatPath(manifestPath), name)
	}
	file, err := c.readYAML(root, root.policies, manifestPath, "core.#Pack")
	if err != nil {
		return nil, err
	}
	pack := &Pack{Name: name, root: root}
	pack.loadCommands = sync.OnceValues(func() (*CommandManifest, error) {
		commands, err := decodeKeys[CommandManifest](file, isCommandKey)
		return &commands, err
	})
	pack.Manifest, err = decodeKeys[Manifest](file, func(key string) bool { return !isCommandKey(key) })
	return pack, err
}

// readYAML reads the file name in a directory of root, and validates it against a CUE definition.
func (c *Catalog) readYAML(root *Root, dir directory, name, definition string) (yamlFile, error) {
	file := yamlFile{name: dir.formatPath(name)}
	source, err := fs.ReadFile(dir.FS, name)
	if err != nil {
		return file, fmt.Errorf("%s: %w", file.name, errors.Unwrap(err))
	}
	text := document.Decode(source)
	file.content = yamlparser.WithKnownVersion(text.Content)
	if !root.isPrevalidated {
		_, err = c.Schemas.ParseValid(definition, file.name, text)
	}
	return file, err
}

// IsNameTaken reports whether a new pack cannot have the name.
func (c *Catalog) IsNameTaken(name string) bool {
	return c.packs[name] != nil || slices.Contains(reservedNames, name)
}

// Packs returns every pack, sorted by name.
func (c *Catalog) Packs() []*Pack {
	var packs []*Pack
	for _, name := range slices.Sorted(maps.Keys(c.packs)) {
		packs = append(packs, c.packs[name])
	}
	return packs
}

// Pack returns the pack of that name.
func (c *Catalog) Pack(name string) (*Pack, error) {
	pack, ok := c.packs[name]
	if !ok {
		return nil, message.NewUnknownNameError("pack", name, slices.Sorted(maps.Keys(c.packs)))
	}
	return pack, nil
}

// UserPacksByRoot returns the packs that are not built in, grouped by their policy root.
func (c *Catalog) UserPacksByRoot() (groups [][]*Pack) {
	for _, pack := range c.Packs() {
		if pack.IsBuiltIn() {
			continue
		}
		index := slices.IndexFunc(groups, func(group []*Pack) bool { return group[0].root == pack.root })
		if index < 0 {
			groups = append(groups, []*Pack{pack})
		} else {
			groups[index] = append(groups[index], pack)
		}
	}
	return groups
}

func (c *Catalog) openSchemaDir(packName string) (fs.FS, string, error) {
	pack, err := c.Pack(packName)
	if err != nil {
		return nil, "", err
	}
	return pack.root.openSchemaDir(packName)
}
