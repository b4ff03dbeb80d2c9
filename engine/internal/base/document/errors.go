package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
)

// Cause classifies a [ReadError].
type Cause string

// The causes of a [ReadError].
const (
	Unreadable Cause = "unreadable"
	TooLarge   Cause = "too-large"
	Missing    Cause = "missing"
)

// ReadError reports that a file could not be read or parsed.
type ReadError struct {
	Location
	Cause Cause
	// Message may contain part of a secret. Findings and [ReadError.Error] redact it.
	Message string

	// content is the text that failed to parse, if any.
	content string
}

// Error redacts every value from the file, because it cannot determine whether git ignores the file.
func (e *ReadError) Error() string {
	file := redact.NewFile(redact.Source{Name: e.Path, Content: e.content, IsPrivate: true})
	return e.String() + ": " + file.Message(e.Message, int(e.Line), int(e.Column))
}

// NewReadError returns an error without a path. [WithPath] adds the path.
func NewReadError(cause Cause, at Position, format string, args ...any) *ReadError {
	return &ReadError{Position: at, Cause: cause, Message: fmt.Sprintf(format, args...)}
}

// WithPath returns a copy of err, converted to a [*ReadError] if necessary, for the file at path.
func WithPath(path string, err error) *ReadError {
	readErr, ok := errors.AsType[*ReadError](err)
	if !ok {
		readErr = NewReadError(Unreadable, Start, "%v", err)
	}
	withPath := *readErr
	withPath.Path = path
	return &withPath
}

// NewNestingError returns the error for a collection that exceeds the nesting limit.
func NewNestingError(at Position, lim *limits.Limits) *ReadError {
	return NewReadError(TooLarge, at, "nested more than %d levels deep (limit: nesting)", lim.Nesting)
}

// NewTimeoutError returns the error for a file that exceeds the parse timeout.
func NewTimeoutError(lim *limits.Limits) *ReadError {
	return NewReadError(TooLarge, Start, "parsing takes more than %d s (limit: parse_seconds)", lim.ParseSeconds)
}

// NewDuplicateKeyError returns the error for the second occurrence of key in a mapping.
func NewDuplicateKeyError(at Position, key string) *ReadError {
	return NewReadError(Unreadable, at, "the key %s is repeated", message.Quote(key))
}

// NewSyntaxError returns a syntax error in content. language is the display name of the format, such as "JSON".
// If the line has a typo that is common in all formats, a hint replaces or follows the parser's cause.
func NewSyntaxError(language, content string, at Position, cause string) *ReadError {
	line := (&Text{Content: content}).Line(int(at.Line))
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " \t"), "```"):
		cause = "a Markdown code fence stands in the text"
	case strings.Contains(line, "\u00a0"):
		cause += "; the line has a no-break space (U+00A0)"
	}
	return NewReadError(Unreadable, at, "not valid %s: %s", language, cause)
}

// WithContent returns a copy of e that records the text that failed to parse, so that its secrets can be redacted.
func (e *ReadError) WithContent(content string) *ReadError {
	withContent := *e
	withContent.content = content
	return &withContent
}
