package cue

import (
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/encoding/jsonschema"
)

// JSONSchema returns a definition, named as "pack.#Name", as JSON Schema. A field's comment is its description.
func (s *Schemas) JSONSchema(definition string) ([]byte, error) {
	if _, err := s.lookUpDefinition(definition); err != nil {
		return nil, err
	}
	pack, name, _ := strings.Cut(definition, ".")
	files, err := s.parsePackage(pack, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		astutil.Apply(file, nil, rewriteForGenerator)
	}
	compiled, err := s.compile(pack, files)
	if err != nil {
		return nil, err
	}
	generated, err := jsonschema.Generate(compiled.LookupPath(cue.ParsePath(name)), nil)
	if err != nil {
		return nil, err
	}
	return s.context().BuildExpr(generated).MarshalJSON()
}
