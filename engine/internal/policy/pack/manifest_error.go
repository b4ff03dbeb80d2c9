package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// manifestError is an error at a pointer into a manifest.
type manifestError struct {
	error
	pointer []*ast.Term
}

// newManifestError attaches to err the keys and indexes of the value that caused it.
func newManifestError(err error, segments ...any) error {
	return &manifestError{error: err, pointer: buildPointer(segments)}
}

func buildPointer(segments []any) (pointer []*ast.Term) {
	for _, segment := range segments {
		pointer = append(pointer, ast.StringTerm(fmt.Sprint(segment)))
	}
	return pointer
}

// locateError prefixes err with the manifest's name and the line of the value at segments, or at err's own pointer.
// It parses the manifest again, since only an error needs positions.
func (p *Pack) locateError(err error, segments ...any) error {
	name := path.Join(p.Name, ManifestName)
	source, _ := fs.ReadFile(p.root.policies, name) // it has been read and parsed already
	root, _ := parser.Parse(document.Decode(source), document.Options{Format: document.YAML}, limits.Default())
	pointer := buildPointer(segments)
	if manifestErr, ok := errors.AsType[*manifestError](err); ok {
		pointer = manifestErr.pointer
	}
	file := &document.Document{Root: root, Files: []string{p.root.policies.formatPath(name)}}
	return fmt.Errorf("%s: %w", file.Locate(pointer), err)
}
