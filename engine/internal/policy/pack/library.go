package pack

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// libraryRoot is where policies find library/PACK/NAME.yaml: at data.library.PACK.NAME.
const libraryRoot = "library"

// loadLibrary returns the data document with the files at or below dataPaths.
func (c *Catalog) loadLibrary(dataPaths []string) (ast.Object, error) {
	data := ast.NewObject()
	isReferenced := func(dataPath string) bool {
		return slices.ContainsFunc(dataPaths, func(target string) bool { return pathsOverlap(target, dataPath) })
	}
	for _, pack := range c.Packs() {
		if !isReferenced(libraryRoot + "." + pack.Package()) {
			continue
		}
		err := fs.WalkDir(pack.root.library, pack.Name, func(name string, entry fs.DirEntry, err error) error {
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			segments := strings.Split(ToIdentifier(path.Join(libraryRoot, strings.TrimSuffix(name, path.Ext(name)))), "/")
			if err != nil || entry.IsDir() || !isReferenced(strings.Join(segments, ".")) {
				return err
			}
			value, err := c.loadLibraryFile(pack.root, name)
			if err != nil {
				return err
			}
			for _, segment := range slices.Backward(segments) {
				value = ast.ObjectTerm(ast.Item(ast.StringTerm(segment), value))
			}
			merged, isDisjoint := data.Merge(value.Value.(ast.Object))
			if !isDisjoint {
				return errors.New(pack.root.library.formatPath(name) + ": another file has the same name under data")
			}
			data = merged
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// loadLibraryFile reads YAML, JSON and TOML as values, and anything else as text.
func (c *Catalog) loadLibraryFile(root *Root, name string) (*ast.Term, error) {
	return c.data.Get(name, func() (*ast.Term, error) {
		source, err := fs.ReadFile(root.library, name)
		if err != nil {
			return nil, err
		}
		options := document.Options{Format: parser.DetectFormat(name)}
		if !parser.IsData(options.Format) {
			options.Format = document.PlainText
		}
		value, err := parser.Parse(document.Decode(source), options, limits.Default())
		if err != nil {
			return nil, document.WithPath(root.library.formatPath(name), err)
		}
		return value.Term(), nil
	})
}
