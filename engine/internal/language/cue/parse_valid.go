package cue

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// ParseValid parses a configuration file of the engine or of a pack, and validates it against definition. name is the
// file name in errors, which give the position of each violation.
func (s *Schemas) ParseValid(definition, name string, text *document.Text) (document.Node, error) {
	root, err := parser.Parse(text, document.Options{Format: parser.DetectFormat(name)}, limits.Default())
	if err != nil {
		return root, document.WithPath(name, err)
	}
	violations, err := s.Validate(definition, root.Term().Value, nil)
	errs := []error{err}
	file := &document.Document{Root: root, Files: []string{name}}
	redactor := redact.NewFile(redact.Source{Name: name, Content: text.Content})
	for _, violation := range violations {
		location := file.Locate(violation.Pointer)
		description := strings.TrimSuffix(violation.Message+". "+violation.Fix, ". ")
		errs = append(
			errs,
			fmt.Errorf("%s: %s", location, redactor.Message(description, int(location.Line), int(location.Column))),
		)
	}
	return root, errors.Join(errs...)
}
