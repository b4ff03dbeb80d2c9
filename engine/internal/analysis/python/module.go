package python

import (
	"path"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/parser/python"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Sources parses each file of a snapshot once. It is safe for concurrent use.
type Sources struct {
	snap   *snapshot.Snapshot
	parsed parallel.Memo[string, *sourceFile]
}

// NewSources returns the sources of a snapshot.
func NewSources(snap *snapshot.Snapshot) *Sources { return &Sources{snap: snap} }

func (s *Sources) parseFile(file string) (*sourceFile, error) {
	return s.parsed.Get(file, func() (*sourceFile, error) {
		text, err := s.snap.ReadText(file, document.Python)
		if err != nil {
			return nil, err
		}
		root, err := python.ParseModule(text, document.UTF8, s.snap.Limits)
		if err != nil {
			return nil, err
		}
		return analyzeScopes(root), nil
	})
}

// module is a source file with the name under which it was imported.
type module struct {
	name, file string
	// source and top are set once the file has been read, if it can be.
	source *sourceFile
	top    *frame
	failed bool
}

// findModule returns the module with a dotted name, or nil if the import roots have no file for it.
func (f *ConstantFolder) findModule(name string) *module {
	if m, seen := f.modules[name]; seen {
		return m
	}
	f.modules[name] = nil
	if strings.Contains(name, "/") || slices.Contains(strings.Split(name, "."), "") {
		return nil
	}
	for _, root := range f.roots {
		stem := path.Join(root, strings.ReplaceAll(name, ".", "/"))
		for _, file := range []string{stem + "/__init__.py", stem + ".py"} {
			if f.sources.snap.Resolve(file).Kind == snapshot.File {
				f.modules[name] = &module{name: name, file: file}
				return f.modules[name]
			}
		}
	}
	return nil
}

// loadModule parses m on first use, and reports whether that succeeded.
func (f *ConstantFolder) loadModule(m *module) bool {
	if m.top == nil && !m.failed {
		var err error
		if m.source, err = f.sources.parseFile(m.file); err != nil {
			m.failed = true
			f.ReadErrors = append(f.ReadErrors, document.WithPath(m.file, err))
			return false
		}
		m.top = newFrame(m, m.source.top, nil)
	}
	return !m.failed
}

// resolveImport returns the absolute name of a module that m imports, or "" if it is above the top-level package.
func (m *module) resolveImport(text string) string {
	rest := strings.TrimLeft(text, ".")
	level := len(text) - len(rest)
	if level == 0 {
		return text
	}
	if path.Base(m.file) == "__init__.py" {
		level--
	}
	parts := strings.Split(m.name, ".")
	if level >= len(parts) {
		return ""
	}
	return strings.TrimSuffix(strings.Join(parts[:len(parts)-level], ".")+"."+rest, ".")
}

// resolveModule returns a reference to the module name, or else to something outside the import roots.
func (f *ConstantFolder) resolveModule(name string) Value {
	m := f.findModule(name)
	if m != nil {
		location := document.Location{Path: m.file, Position: document.Start}
		return Value{
			Kind:       Reference,
			Location:   location,
			Name:       name,
			Definition: &Definition{Location: location, Kind: "module", Module: name},
		}
	}
	// A submodule that a package in the roots lacks may be generated or compiled.
	topPackage, _, _ := strings.Cut(name, ".")
	if name == "" || (f.findModule(topPackage) != nil && !f.isDirectory(name)) {
		return unknown
	}
	return newExternalReference(name)
}

func (f *ConstantFolder) isDirectory(name string) bool {
	return slices.ContainsFunc(f.roots, func(root string) bool {
		return f.sources.snap.Resolve(path.Join(root, strings.ReplaceAll(name, ".", "/"))).Kind == snapshot.Directory
	})
}

// lookUpMember returns the value of name in m, and whether m may bind it.
func (f *ConstantFolder) lookUpMember(m *module, name string, use *node) (Value, bool) {
	if !f.loadModule(m) {
		return Value{Kind: Unknown, Unreadable: true}, true
	}
	submodule := m.name + "." + name
	value, isBound := f.lookUpInFrame(m.top, name, use)
	switch {
	case isBound:
		return value, true
	case f.findModule(submodule) != nil || f.isDirectory(submodule):
		return f.resolveModule(submodule), true
	default:
		return unknown, m.top.scope.binds("__getattr__") || len(f.listExternalStarImports(m)) > 0
	}
}

func (f *ConstantFolder) foldImport(fr *frame, b *binding) Value {
	name := fr.module.resolveImport(b.imported.module)
	switch {
	case b.imported.member == "":
		return f.resolveModule(name)
	case name == fr.module.name && fr == fr.module.top: // a package that imports from itself is partially initialized
		value, _ := f.lookUpMember(fr.module, b.imported.member, &b.statement)
		return value
	default:
		return f.foldAttribute(f.resolveModule(name), b.imported.member)
	}
}

// lookUpStarImport returns the value that "from m import *" binds to name, and whether it binds one.
func (f *ConstantFolder) lookUpStarImport(fr *frame, star *binding, name string) (Value, bool) {
	m := f.findModule(fr.module.resolveImport(star.imported.module))
	if m == nil || f.activeStarImports[star] || !f.takeStep() {
		return unknown, false
	}
	f.activeStarImports[star] = true
	exports, hasExports := f.lookUpMember(m, "__all__", nil)
	delete(f.activeStarImports, star)
	isListed := slices.ContainsFunc(exports.Items, func(item Value) bool { return item.Literal == name })
	if !isListed && (strings.HasPrefix(name, "_") || (hasExports && exports.Kind == Sequence && !exports.Partial)) {
		return unknown, false
	}
	if isListed || m.failed {
		return f.lookUpMember(m, name, nil)
	}
	f.activeStarImports[star] = true
	defer delete(f.activeStarImports, star)
	return f.lookUpInFrame(m.top, name, nil)
}

// listExternalStarImports returns the modules outside the import roots that m imports with a star.
func (f *ConstantFolder) listExternalStarImports(m *module) (names []string) {
	for _, star := range m.top.scope.starImports {
		name := m.resolveImport(star.imported.module)
		if f.findModule(name) == nil {
			names = append(names, name)
		}
	}
	return names
}
