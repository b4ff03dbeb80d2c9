package builtin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/cel"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// Environment is everything that builtins can access. Sessions share it.
type Environment struct {
	Snapshot    *snapshot.Snapshot
	Schemas     *cue.Schemas
	Expressions *cel.Evaluator
	// Gates is nil except in decisions, actions and guards.
	Gates GateEvaluator
	// History records what an action's earlier rounds read. It is nil except in decisions and actions.
	History *snapshot.History
	// Settings are the workspace's settings for a check. Policies cannot read them.
	Settings *config.Settings
	// Now is the only clock available to policies.
	Now time.Time

	// validations caches the violations of whole documents, since every item of a gate may request them again.
	validations *parallel.Memo[validationKey, []cue.Violation]
	// callerDocuments contains the documents of the command that evaluates a gate, which it may pass as input.
	callerDocuments map[string]*document.Document
	python          *pythonCache
}

// NewEnvironment returns the environment of a snapshot, with Now set to the current time.
func NewEnvironment(snap *snapshot.Snapshot, schemas *cue.Schemas, expressions *cel.Evaluator) Environment {
	return Environment{
		Snapshot: snap, Schemas: schemas, Expressions: expressions, Now: time.Now(),
		python: newPythonCache(snap), validations: &parallel.Memo[validationKey, []cue.Violation]{},
	}
}

// BuildInput returns a pack's input: fields, plus root, now and zone.
func (e Environment) BuildInput(fields ...[2]*ast.Term) *ast.Term {
	return ast.ObjectTerm(append(
		fields,
		terms.Field(
			"root",
			e.Snapshot.Dir,
		),
		terms.Field("now", e.Now.UTC().Format(time.RFC3339)),
		terms.Field("zone", e.Now.Format("-07:00")),
	)...)
}

// Session is the state of the builtins during one evaluation.
type Session struct {
	Environment
	// Context is canceled when the evaluation times out.
	Context context.Context //nolint:containedctx // a session lives inside its context
	// Caller is the policy file that makes the current builtin call.
	Caller string

	documents  map[string]*document.Document
	readErrors []*document.ReadError
}

// NewSession implements [rego.Environment].
func (e Environment) NewSession(ctx context.Context) rego.Session {
	return &Session{Environment: e, Context: ctx}
}

// Limits implements [rego.Environment].
func (e Environment) Limits() *limits.Limits { return e.Snapshot.Limits }

// SessionOf returns the session of an evaluation that was started with an [Environment].
func SessionOf(evaluation *rego.Evaluation) *Session { return evaluation.Session().(*Session) }

// SetCaller implements [rego.Session].
func (s *Session) SetCaller(file string) { s.Caller = file }

// Inherit implements [rego.Session]: the document handles of previous stay valid.
func (s *Session) Inherit(previous rego.Session) { s.documents = previous.(*Session).documents }

// ReportReadError records that a rule needed a file that could not be read or parsed, which fails the gate. It returns
// the [ErrorResult].
func (s *Session) ReportReadError(readErr *document.ReadError) *ast.Term {
	s.readErrors = append(s.readErrors, readErr)
	return ErrorResult(readErr)
}

// TakeReadErrors returns what [Session.ReportReadError] has recorded since the last call.
func (s *Session) TakeReadErrors() []*document.ReadError {
	readErrors := s.readErrors
	s.readErrors = nil
	return readErrors
}

// RegisterDocument returns a document's handle for rules: {id, path, value} plus the extra fields. The id is a hash of
// identity, which must be unique to the document.
func (s *Session) RegisterDocument(parsed *snapshot.Parsed, identity []string, extra ...[2]*ast.Term) *ast.Term {
	digest := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	id := hex.EncodeToString(digest[:8])
	if s.documents == nil {
		s.documents = map[string]*document.Document{}
	}
	s.documents[id] = &parsed.Document
	return ast.ObjectTerm(
		append(
			extra,
			terms.Field("id", id),
			terms.Field("path", parsed.Files[parsed.Root.File]),
			terms.TermField("value", parsed.Value),
		)...)
}

// LookUpDocument returns the document of a handle from [Session.RegisterDocument].
func (s *Session) LookUpDocument(handle *ast.Term) (*document.Document, error) {
	id, _ := terms.StringField(handle, "id")
	doc := cmp.Or(s.documents[id], s.callerDocuments[id])
	if doc != nil {
		return doc, nil
	}
	return nil, errors.New("the argument is not a document that was read or parsed without error")
}

// resolve returns the snapshot's entry for a path argument.
func (s *Session) resolve(path *ast.Term) snapshot.Entry {
	return s.Snapshot.Resolve(terms.String(path))
}

// ErrorResult returns {path, error}, which rules receive instead of a document.
func ErrorResult(readErr *document.ReadError) *ast.Term {
	return ast.ObjectTerm(terms.Field("path", readErr.Path), terms.TermField("error", document.ReadErrorTerm(readErr)))
}

// EntryTerm returns {path, real, kind, link, target?} and any extra fields.
func EntryTerm(entry snapshot.Entry, extra ...[2]*ast.Term) *ast.Term {
	if entry.Target != "" {
		extra = append(extra, terms.Field("target", entry.Target))
	}
	return ast.ObjectTerm(append(
		extra,
		terms.Field(
			"path",
			entry.Path,
		),
		terms.Field("real", entry.Real),
		terms.Field("kind", string(entry.Kind)),
		terms.Field("link", entry.Link),
	)...)
}
