package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// DocumentSpec declares a kind of file that users or agents write.
type DocumentSpec struct {
	Description string `yaml:"description"`
	// Definition is its CUE definition, such as "#Run".
	Definition string `yaml:"definition"`
	// Example is a valid file, in the pack's library.
	Example string `yaml:"example"`
}

// Document is a declared kind of file, with its pack.
type Document struct {
	DocumentSpec
	Name string
	pack *Pack
}

// Documents returns every declared kind of file, sorted by its name, PACK.NAME.
func (c *Catalog) Documents() (documents []Document) {
	for _, pack := range c.Packs() {
		for _, name := range slices.Sorted(maps.Keys(pack.Documents)) {
			documents = append(documents, Document{pack.Documents[name], pack.Name + "." + name, pack})
		}
	}
	return documents
}

// Document returns the kind of file PACK.NAME.
func (c *Catalog) Document(name string) (Document, error) {
	var known []string
	for _, declared := range c.Documents() {
		if declared.Name == name {
			return declared, nil
		}
		known = append(known, declared.Name)
	}
	return Document{}, message.NewUnknownNameError("document", name, known)
}

// SchemaName returns the full name of the document's definition.
func (d Document) SchemaName() string { return d.pack.Name + "." + d.Definition }

// ReadExample returns the example file.
func (d Document) ReadExample() ([]byte, error) {
	return fs.ReadFile(d.pack.root.library, path.Join(d.pack.Name, d.Example))
}

func (c *Catalog) checkExamples(pack *Pack) error {
	for _, declared := range c.Documents() {
		if !strings.HasPrefix(declared.Name, pack.Name+".") {
			continue
		}
		name := strings.TrimPrefix(declared.Name, pack.Name+".")
		if err := c.Schemas.CheckDefined(declared.SchemaName()); err != nil {
			return pack.locateError(err, "documents", name, "definition")
		}
		source, err := declared.ReadExample()
		if err == nil {
			examplePath := pack.root.library.formatPath(path.Join(pack.Name, declared.Example))
			_, err = c.Schemas.ParseValid(declared.SchemaName(), examplePath, document.Decode(source))
		}
		if err != nil {
			err = fmt.Errorf("the example of %s is not valid: %w", declared.Name, err)
			return pack.locateError(err, "documents", name, "example")
		}
	}
	return nil
}
