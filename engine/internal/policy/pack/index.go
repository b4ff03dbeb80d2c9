package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
)

// moduleFile is a Rego file that may not have been read in full.
type moduleFile struct {
	root *Root
	// path is relative to the root's policies directory, and name is the file's name in messages.
	path, name string
	// packageName and packageLine are those of the file's package declaration.
	packageName string
	packageLine int
}

// formatLocation returns the location of the file's package declaration.
func (f *moduleFile) formatLocation() string { return fmt.Sprintf("%s:%d:1", f.name, f.packageLine) }

func (f *moduleFile) parse(language *rego.Language) (*ast.Module, error) {
	source, err := fs.ReadFile(f.root.policies.FS, f.path)
	if err != nil {
		return nil, err
	}
	return language.Parse(f.name, source)
}

// packageIndex maps each package below one top-level name to its files.
// It is built from their package declarations alone, so that the files need not be parsed.
type packageIndex map[string][]*moduleFile

func (c *Catalog) loadIndex(topLevel string) (packageIndex, error) {
	return c.indexes.Get(topLevel, func() (packageIndex, error) {
		dirName := topLevel
		if topLevel == privateLibRoot {
			dirName = libRoot
		}
		index := packageIndex{}
		for _, root := range c.roots {
			files, err := root.listModules(dirName)
			if err != nil {
				return nil, err
			}
			for _, file := range files {
				c.shadowing.relocateFile(file)
				if !isWithin(file.packageName, topLevel) {
					continue
				}
				others := index[file.packageName]
				if len(others) > 0 && others[0].root != root {
					return nil, fmt.Errorf("%s: the package %s is already in %s",
						file.formatLocation(), file.packageName, others[0].name)
				}
				index[file.packageName] = append(others, file)
			}
		}
		return index, nil
	})
}

// listModules returns the Rego files, except tests, of the root's directories for a top-level package name.
func (r *Root) listModules(topLevel string) (files []*moduleFile, err error) {
	buffer := make([]byte, headerBytes)
	addFile := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".rego" || rego.IsTestFile(name) {
			return err
		}
		file := &moduleFile{root: r, path: name, name: r.policies.formatPath(name)}
		if err := file.readPackageDeclaration(buffer); err != nil {
			return err
		}
		if !isWithin(file.packageName, topLevel) {
			return fmt.Errorf("%s: the file must start with \"package %s.NAME\"", file.formatLocation(), topLevel)
		}
		files = append(files, file)
		return nil
	}
	entries, _ := fs.ReadDir(r.policies.FS, ".") // it has been listed already
	for _, entry := range entries {
		if ToIdentifier(entry.Name()) != topLevel {
			continue
		}
		if err := fs.WalkDir(r.policies.FS, entry.Name(), addFile); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// headerBytes is enough for the comments that usually precede a package declaration.
const headerBytes = 1024

// readPackageDeclaration reads the start of the file into buffer, and the rest only if the declaration is not there.
func (f *moduleFile) readPackageDeclaration(buffer []byte) error {
	reader, err := f.root.policies.Open(f.path)
	if err != nil {
		return err
	}
	defer reader.Close()
	length, _ := reader.Read(buffer) // after an error, the full read reports it
	completeLines := buffer[:bytes.LastIndexByte(buffer[:length], '\n')+1]
	f.packageName, f.packageLine = findPackageDeclaration(completeLines)
	if f.packageName != "" {
		return nil
	}
	source, err := fs.ReadFile(f.root.policies.FS, f.path)
	f.packageName, f.packageLine = findPackageDeclaration(source)
	return err
}

func findPackageDeclaration(source []byte) (name string, lineNumber int) {
	for line := range strings.Lines(document.Decode(source).Content) {
		lineNumber++
		code, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(code)
		if len(fields) > 1 && fields[0] == "package" {
			return fields[1], lineNumber
		}
	}
	return "", 1
}

// DefinesRule reports whether the pack has the package of an optional rule, such as [GuardRule].
// The first call for a pack reads the package declaration of each of its files.
func (c *Catalog) DefinesRule(pack *Pack, rule []string) bool { return c.hasPackage(pack, rule[0]) }

func (c *Catalog) hasPackage(pack *Pack, name string) bool {
	return len(c.listPackageFiles(pack, name)) > 0
}

func (c *Catalog) listPackageFiles(pack *Pack, name string) []*moduleFile {
	index, _ := c.loadIndex(pack.Package()) // an error would have failed the pack's validation
	return index[pack.Package(name)]
}

// findFiles returns the files of the packages that contain a path under data, or that are below it.
func (c *Catalog) findFiles(dataPath string) (files []*moduleFile, err error) {
	topLevel, _, _ := strings.Cut(dataPath, ".")
	if topLevel == "" {
		return nil, errors.New("a pack cannot refer to all of data; name a package")
	}
	index, err := c.loadIndex(topLevel)
	for _, name := range slices.Sorted(maps.Keys(index)) {
		if pathsOverlap(dataPath, name) {
			files = append(files, index[name]...)
		}
	}
	return files, err
}
