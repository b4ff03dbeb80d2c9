package builtin

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/redact"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
)

// isCommand reports whether a decision, an action or a guard is being evaluated. These put messages straight into
// their answers, so they get them masked. A gate gets them unmasked, since a finding's fingerprint hashes them.
func (s *Session) isCommand() bool { return s.Gates != nil }

// Redactors returns the redactor of each file that the session's rules have read as a document.
func (s *Session) Redactors() (redactors []*redact.File) {
	isListed := map[string]bool{}
	for _, doc := range s.documents {
		for _, name := range doc.Files {
			if !isListed[name] {
				isListed[name] = true
				redactors = append(redactors, s.Snapshot.Redactor(name))
			}
		}
	}
	return redactors
}

// redactReadError returns readErr, with the secrets of its file masked if the session evaluates a command.
func (s *Session) redactReadError(readErr *document.ReadError) *document.ReadError {
	if !s.isCommand() || readErr.Cause == document.Missing {
		return readErr
	}
	masked := *readErr
	masked.Message = s.Snapshot.Redactor(readErr.Path).Message(readErr.Message, int(readErr.Line), int(readErr.Column))
	return &masked
}

// redactViolation returns the message of a violation in root. For a command it masks the value of a credential-like key.
func (s *Session) redactViolation(violation cue.Violation, root *ast.Term) string {
	isCredential := func(step *ast.Term) bool { return redact.IsCredentialKey(terms.KeyText(step)) }
	if !s.isCommand() || !slices.ContainsFunc(violation.Pointer, isCredential) {
		return violation.Message
	}
	value, err := root.Value.Find(violation.Pointer)
	if err != nil || !ast.IsScalar(value) {
		return violation.Message
	}
	return strings.ReplaceAll(violation.Message, message.FormatValue(value), redact.Mask)
}
