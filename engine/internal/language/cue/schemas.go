// Package cue validates values against CUE definitions, and reports every violation in terms of the document.
package cue

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	cueast "cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
)

// Source returns the directory of a pack's CUE files, and its name for error messages.
type Source func(pack string) (dir fs.FS, displayName string, err error)

// Schemas compiles each pack's CUE package when it is first needed. It is safe for concurrent use.
type Schemas struct {
	source      Source
	context     func() *cue.Context
	packages    parallel.Memo[string, cue.Value]
	definitions parallel.Memo[string, cue.Value]
	syntax      parallel.Memo[string, []*cueast.File]
	fastPaths   parallel.Memo[string, *fastPath]
}

// New returns the schemas that source finds.
func New(source Source) *Schemas {
	return &Schemas{source: source, context: sync.OnceValue(func() *cue.Context { return cuecontext.New() })}
}

// Validate returns every violation of a definition, named as "pack.#Name", in value. The violations' pointers start
// with pointer, the path of value in its document.
func (s *Schemas) Validate(definition string, value ast.Value, pointer []*ast.Term) ([]Violation, error) {
	fast, err := s.loadFastPath(definition)
	if err != nil || fast.accepts(value) {
		return nil, err
	}
	schema, err := s.definitions.Get(definition, func() (cue.Value, error) { return s.lookUpDefinition(definition) })
	if err != nil {
		return nil, err
	}
	return s.findViolations(schema, value, pointer), nil
}

func (s *Schemas) loadFastPath(definition string) (*fastPath, error) {
	return s.fastPaths.Get(definition, func() (*fastPath, error) {
		pack, name, _ := strings.Cut(definition, ".")
		files, err := s.syntax.Get(pack, func() ([]*cueast.File, error) { return s.parsePackage(pack) })
		return compileFastPath(files, name), err
	})
}

// Vet returns an error if the pack's CUE does not compile.
func (s *Schemas) Vet(pack string) error {
	_, err := s.loadPackage(pack)
	return err
}

// CheckDefined returns an error that suggests the nearest name if definition does not exist.
func (s *Schemas) CheckDefined(definition string) error {
	_, err := s.lookUpDefinition(definition)
	return err
}

func (s *Schemas) lookUpDefinition(definition string) (cue.Value, error) {
	pack, name, _ := strings.Cut(definition, ".")
	compiled, err := s.loadPackage(pack)
	if err != nil {
		return cue.Value{}, err
	}
	schema := compiled.LookupPath(cue.ParsePath(name))
	if name != "" && schema.Exists() {
		return schema, nil
	}
	var known []string
	for fields, _ := compiled.Fields(cue.Definitions(true)); fields != nil && fields.Next(); {
		known = append(known, pack+"."+fields.Selector().String())
	}
	if len(known) == 0 {
		_, displayName, _ := s.source(pack)
		return cue.Value{}, fmt.Errorf(
			"%w: no .cue file in %s has any",
			message.NewUnknownNameError("definition", definition, nil),
			displayName,
		)
	}
	return cue.Value{}, message.NewUnknownNameError("definition", definition, known)
}

// loadPackage parses the files again, since compilation modifies the syntax trees that the fast paths read.
func (s *Schemas) loadPackage(pack string) (cue.Value, error) {
	return s.packages.Get(pack, func() (cue.Value, error) {
		files, err := s.parsePackage(pack)
		if err != nil {
			return cue.Value{}, err
		}
		return s.compile(pack, files)
	})
}

func (s *Schemas) compile(pack string, files []*cueast.File) (cue.Value, error) {
	instance := build.NewContext().NewInstance(pack, nil)
	for _, file := range files {
		if err := instance.AddSyntax(file); err != nil {
			return cue.Value{}, formatErrors(err, files)
		}
	}
	compiled := s.context().BuildInstance(instance)
	return compiled, formatErrors(compiled.Validate(), files)
}

func (s *Schemas) parsePackage(pack string, options ...parser.Option) (files []*cueast.File, err error) {
	dir, displayName, err := s.source(pack)
	if err != nil {
		return nil, err
	}
	names, _ := fs.Glob(dir, "*.cue") // fails only on a bad pattern
	for _, name := range names {
		source, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(path.Join(displayName, name), source, options...)
		if err != nil {
			return nil, formatErrors(err, nil)
		}
		files = append(files, file)
	}
	return files, nil
}
