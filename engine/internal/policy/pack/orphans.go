package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// checkOrphanedFiles rejects the files of a user's root that would never be used, or would conflict with another pack's.
func (c *Catalog) checkOrphanedFiles(root *Root) error {
	orphans, _ := fs.Glob(root.policies, "*.rego") // fails only on a bad pattern
	if len(orphans) > 0 {
		return fmt.Errorf("%s:1:1: the file would never be loaded; move it into its pack's directory",
			root.policies.formatPath(orphans[0]))
	}
	for _, dir := range []directory{root.policies, root.schemas, root.library} {
		entries, _ := fs.ReadDir(dir, ".") // a root need not have all three
		for _, entry := range entries {
			pack := c.packs[entry.Name()]
			switch {
			case !entry.IsDir() || (pack != nil && pack.root == root):
			case pack != nil:
				return fmt.Errorf(
					`%s: the name %q is taken; to add rules to that pack, write "extends: %[2]s" in a pack of another name`,
					dir.formatPath(entry.Name()), entry.Name())
			case dir.name == root.policies.name:
				if err := c.checkHelperDir(root, entry.Name()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// checkHelperDir requires a directory with no manifest to have no findings rules.
func (c *Catalog) checkHelperDir(root *Root, name string) error {
	index, err := c.loadIndex(ToIdentifier(name))
	if err != nil {
		return err
	}
	for _, regoPackage := range slices.Sorted(maps.Keys(index)) {
		for _, file := range index[regoPackage] {
			if file.root != root || name == libRoot {
				continue
			}
			module, err := c.parseModule(file)
			if err != nil {
				return err
			}
			i := slices.IndexFunc(module.Rules, isFindingsRule)
			if i >= 0 {
				return rego.Errorf(module.Rules[i].Location, "these rules would never run: %s has no %s",
					root.policies.formatPath(name), ManifestName)
			}
		}
	}
	return nil
}

// checkManifestNames rejects a file whose name is a misspelling of pack.yaml.
func (r *Root) checkManifestNames() error {
	matches, _ := fs.Glob(r.policies, "*/[Pp]ack*") // fails only on a bad pattern
	for _, name := range matches {
		dir, base := path.Split(name)
		_, err := fs.Stat(r.policies, dir+ManifestName)
		if err != nil && message.FindNearest(base, []string{ManifestName}) != "" {
			return fmt.Errorf("%s: rename it to %s", r.policies.formatPath(name), ManifestName)
		}
	}
	return nil
}
