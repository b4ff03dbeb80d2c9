package snapshot

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// Parsed is a document, and its value for Rego.
type Parsed struct {
	document.Document
	Value *ast.Term
}

// NewParsed returns the document for root, a tree that was built from files.
func NewParsed(root document.Node, files ...string) *Parsed {
	return &Parsed{Root: root, Files: files, Value: root.Term()}
}

// NewParsedAs is [NewParsed] for a tree that [parser.Parse] returned for options.
func NewParsedAs(root document.Node, options document.Options, file string) *Parsed {
	parsed := &Parsed{Root: root, Files: []string{file}, Value: ast.InternedNullTerm}
	parsed.IsMarkdown = options.Format == document.Markdown && !options.Paragraphs
	if !options.Opaque {
		parsed.Value = root.Term()
	}
	return parsed
}

type documentKey struct {
	name    string
	options document.Options
}

// ReadDocument parses a file. Its error is a [*document.ReadError].
func (s *Snapshot) ReadDocument(name string, options document.Options) (*Parsed, error) {
	return s.documents.Get(documentKey{name, options}, func() (*Parsed, error) {
		text, err := s.ReadText(name, options.Format)
		if err != nil {
			return nil, err
		}
		root, err := parser.Parse(text, options, s.Limits)
		if err != nil {
			s.RecordParseError(document.WithPath(name, err).Location)
			return nil, err
		}
		return NewParsedAs(root, options, name), nil
	})
}

// RecordParseError records the location at which a file, or a part of one, failed to parse.
func (s *Snapshot) RecordParseError(location document.Location) { s.parseErrors.Store(location, nil) }

// HasParseError reports whether parsing has failed at a location.
func (s *Snapshot) HasParseError(location document.Location) bool {
	_, isRecorded := s.parseErrors.Load(location)
	return isRecorded
}
