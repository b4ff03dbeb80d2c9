// Package parser parses text in any input format into a document tree.
// To add a format, write a package with a Parse function and add a row to the table in formats.go.
package parser

import (
	"errors"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// Parse parses text in options.Format. Its error is always a [*document.ReadError].
func Parse(text *document.Text, options document.Options, lim *limits.Limits) (document.Node, error) {
	format := findFormat(options.Format)
	root, err := format.parse(text, options, lim)
	if readErr, ok := errors.AsType[*document.ReadError](err); ok && !format.isSourceCode {
		return root, readErr.WithContent(text.Content)
	}
	return root, err
}
