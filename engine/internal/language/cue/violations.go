package cue

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	cueerrors "cuelang.org/go/cue/errors"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// Kind classifies violations, so that a policy can report each class under its own rule id.
type Kind string

// The kinds of violation.
const (
	UnknownKey Kind = "unknown"
	MissingKey Kind = "missing"
	WrongType  Kind = "type"
	WrongValue Kind = "value"
)

// Violation is one difference between a value and its schema.
type Violation struct {
	Kind    Kind
	Pointer []*ast.Term
	Message string
	// Fix is set when there is an obvious one.
	Fix string
}

// findViolations lets CUE decide whether value is valid, and then finds the causes member by member. CUE's own errors
// mask one another, and refer to the schema instead of the document.
func (s *Schemas) findViolations(schema cue.Value, value ast.Value, pointer []*ast.Term) []Violation {
	err := s.validate(schema, value)
	if err == nil {
		return nil
	}
	var violations []Violation
	kinds := schema.IncompleteKind()
	if kinds != cue.BottomKind && kinds&kindOf(value) == 0 {
		return []Violation{newMismatchViolation(WrongType, formatExpectation(schema, err, formatKinds(kinds)), value, pointer)}
	}
	switch value := value.(type) {
	case ast.Object:
		violations = s.findMappingViolations(schema, value, pointer)
	case *ast.Array:
		violations = s.findListViolations(schema, value, pointer)
	}
	if len(violations) > 0 {
		return violations
	}
	expected := formatExpectation(schema, err, "")
	if expected != "" {
		return []Violation{newMismatchViolation(WrongValue, expected, value, pointer)}
	}
	if list, isList := value.(*ast.Array); isList {
		expected := formatExpectedLength(schema, list.Len())
		if expected != "" {
			text := fmt.Sprintf("%s must have %s, not %d", formatPointer(pointer), expected, list.Len())
			return []Violation{{Kind: WrongValue, Pointer: pointer, Message: text}}
		}
	}
	return []Violation{
		{Kind: WrongValue, Pointer: pointer, Message: formatPointer(pointer) + " is not allowed: " + extractFirstMessage(err)},
	}
}

func (s *Schemas) validate(schema cue.Value, value ast.Value) error {
	return s.unify(schema, buildLiteral(value)).Validate(cue.Concrete(true))
}

func (s *Schemas) findMappingViolations(
	schema cue.Value,
	mapping ast.Object,
	pointer []*ast.Term,
) (violations []Violation) {
	schema = s.resolveConditionals(s.unify(schema, buildLiteral(ast.NewObject())), mapping)
	declared := map[string]cue.Value{}
	var absent []string
	for fields, _ := schema.Fields(cue.Optional(true)); fields != nil && fields.Next(); {
		name := fields.Selector().Unquoted()
		declared[name] = fields.Value()
		if mapping.Get(ast.StringTerm(name)) != nil {
			continue
		}
		absent = append(absent, name)
		if isRequired(fields.Selector(), fields.Value()) {
			childPointer := appendStep(pointer, ast.StringTerm(name))
			violations = append(
				violations,
				Violation{Kind: MissingKey, Pointer: childPointer, Message: formatPointer(childPointer) + " is missing"},
			)
		}
	}
	mapping.Foreach(func(key, member *ast.Term) {
		name := terms.KeyText(key)
		field, isDeclared := declared[name]
		if !isDeclared && !schema.Allows(cue.Str(name)) {
			violations = append(violations, newUnknownKeyViolation(key, absent, pointer))
			return
		}
		if !isDeclared {
			field = s.lookUpPatternSchema(schema, name)
		}
		violations = append(violations, s.findViolations(field, member.Value, appendStep(pointer, key))...)
	})
	return violations
}

// resolveConditionals unifies schema with the valid scalar members of mapping, which decides its if clauses.
func (s *Schemas) resolveConditionals(schema cue.Value, mapping ast.Object) cue.Value {
	valid := ast.NewObject()
	for fields, _ := schema.Fields(cue.Optional(true)); fields != nil && fields.Next(); {
		key := ast.StringTerm(fields.Selector().Unquoted())
		member := mapping.Get(key)
		if member != nil && ast.IsScalar(member.Value) && s.validate(fields.Value(), member.Value) == nil {
			valid.Insert(key, member)
		}
	}
	return s.unify(schema, buildLiteral(valid))
}

func isRequired(selector cue.Selector, field cue.Value) bool {
	constraint := selector.ConstraintType()
	return constraint == cue.RequiredConstraint ||
		(constraint != cue.OptionalConstraint && field.Validate(cue.Concrete(true)) != nil)
}

func (s *Schemas) findListViolations(schema cue.Value, list *ast.Array, pointer []*ast.Term) (violations []Violation) {
	items, err := s.expandListSchema(schema, list.Len()).List()
	for i := 0; err == nil && items.Next(); i++ {
		violations = append(
			violations,
			s.findViolations(items.Value(), list.Elem(i).Value, appendStep(pointer, ast.InternedTerm(i)))...)
	}
	return violations
}

// formatExpectedLength describes the length that schema requires, or returns "" if it allows length.
func formatExpectedLength(schema cue.Value, length int) string {
	items, err := schema.List()
	fixedCount := 0
	for err == nil && items.Next() {
		fixedCount++
	}
	isOpen := schema.Allows(cue.AnyIndex)
	switch {
	case err != nil || length == fixedCount || (isOpen && length > fixedCount):
		return ""
	case isOpen:
		return "at least " + message.FormatCount(fixedCount, "item")
	default:
		return message.FormatCount(fixedCount, "item")
	}
}

func newUnknownKeyViolation(key *ast.Term, absent []string, pointer []*ast.Term) Violation {
	violation := Violation{
		Kind:    UnknownKey,
		Pointer: appendStep(pointer, key),
		Message: "unknown key " + message.FormatValue(key.Value),
	}
	if len(pointer) > 0 {
		violation.Message += " in " + formatPointer(pointer)
	}
	nearest := message.FindNearest(terms.KeyText(key), absent)
	if nearest != "" {
		violation.Fix = fmt.Sprintf("Rename it to %q.", nearest)
	}
	return violation
}

func newMismatchViolation(kind Kind, expected string, value ast.Value, pointer []*ast.Term) Violation {
	return Violation{
		Kind:    kind,
		Pointer: pointer,
		Message: fmt.Sprintf("%s must be %s, not %s", formatPointer(pointer), expected, message.FormatValue(value)),
	}
}

// formatExpectation returns the schema's own error("must be ...") text, else its allowed values, else fallback.
func formatExpectation(schema cue.Value, err error, fallback string) string {
	if expected, ok := strings.CutPrefix(extractFirstMessage(err), "must be "); ok {
		return expected
	}
	allowed := listAlternatives(schema)
	if allowed != nil {
		return message.JoinOr(allowed)
	}
	return fallback
}

func listAlternatives(schema cue.Value) (allowed []string) {
	operator, choices := schema.Eval().Expr()
	if operator != cue.OrOp && operator != cue.NoOp {
		return nil
	}
	for _, choice := range choices {
		if !choice.IsConcrete() || choice.Kind()&(cue.StructKind|cue.ListKind) != 0 {
			return nil
		}
		allowed = append(allowed, fmt.Sprint(choice))
	}
	return allowed
}

func extractFirstMessage(err error) string {
	for _, cause := range cueerrors.Errors(err) {
		format, args := cause.Msg()
		text := fmt.Sprintf(format, args...)
		if !strings.HasSuffix(text, ":") {
			return text
		}
	}
	return err.Error()
}

func formatKinds(kinds cue.Kind) string {
	var names []string
	for _, known := range []struct {
		kinds cue.Kind
		name  string
	}{
		{cue.StringKind, "text"},
		{cue.NumberKind, "a number"},
		{cue.IntKind, "a whole number"},
		{cue.FloatKind, "a decimal number"},
		{cue.BoolKind, "true or false"},
		{cue.ListKind, "a list"},
		{cue.StructKind, "a mapping"},
		{cue.NullKind, "null"},
	} {
		if kinds&known.kinds == known.kinds {
			names = append(names, known.name)
			kinds &^= known.kinds
		}
	}
	return message.JoinOr(names)
}

func formatPointer(pointer []*ast.Term) string {
	if len(pointer) == 0 {
		return "the document"
	}
	return message.FormatPointer(pointer)
}

func appendStep(pointer []*ast.Term, step *ast.Term) []*ast.Term {
	return append(slices.Clip(pointer), step)
}
