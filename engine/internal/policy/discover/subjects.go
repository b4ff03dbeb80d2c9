package discover

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// Subject is a file or directory that a pack checks.
type Subject struct {
	Path, Kind string
	// Term is input.subject: the path and kind, and any other fields from the pack's rule.
	Term *ast.Term
}

// AsRoot returns the subject with its own directory as the workspace root.
func (s Subject) AsRoot() Subject {
	s.Path = "."
	s.Term = s.Term.Copy()
	s.Term.Value.(ast.Object).Insert(ast.InternedTerm("path"), ast.InternedTerm("."))
	return s
}

// FindSubjects turns a pack's candidates into its subjects, sorted by path.
// It also returns the files that the pack needed for that and could not read.
func FindSubjects(
	ctx context.Context, catalog *pack.Catalog, env builtin.Environment, subjectPack *pack.Pack, candidates []Candidate,
) ([]Subject, []*document.ReadError, error) {
	search := Search{Catalog: catalog, Packages: []string{subjectPack.Package(pack.SubjectsRule[0])}}
	return search.FindSubjects(ctx, env, subjectPack, candidates)
}

// Search configures the evaluation of a pack's subjects rule.
type Search struct {
	Catalog *pack.Catalog
	// Packages name the program that contains the rule, which may be one that is compiled already.
	Packages []string
	// PathsOnly tells the rule that a subject needs no other field.
	PathsOnly bool
}

// FindSubjects is the function [FindSubjects] with the options of s.
func (s Search) FindSubjects(
	ctx context.Context, env builtin.Environment, subjectPack *pack.Pack, candidates []Candidate,
) ([]Subject, []*document.ReadError, error) {
	candidateSet, defaultSubjects := ast.NewSet(), ast.NewSet()
	for _, candidate := range candidates {
		if candidate.Pack == subjectPack {
			candidateSet.Add(builtin.EntryTerm(candidate.Entry, terms.Field("subject", candidate.Subject)))
			defaultSubjects.Add(ast.ObjectTerm(terms.Field("path", candidate.Subject)))
		}
	}
	result := rego.Result{Values: []*ast.Term{ast.NewTerm(defaultSubjects)}}
	if candidateSet.Len() > 0 && s.Catalog.DefinesRule(subjectPack, pack.SubjectsRule) {
		program, err := s.Catalog.Compile(s.Packages...)
		if err != nil {
			return nil, nil, err
		}
		input := env.BuildInput(terms.TermField("candidates", ast.NewTerm(candidateSet)), terms.Field("paths_only", s.PathsOnly))
		evaluation := program.Begin(ctx, env, input)
		defer evaluation.End()
		result = evaluation.Run(rego.NewQuery(subjectPack.Ref(pack.SubjectsRule...)))
	}
	if result.Err != nil {
		return nil, nil, fmt.Errorf("the pack %s cannot find its subjects: %w", subjectPack.Name, result.Err)
	}
	subjects, err := decodeSubjects(result.Values[0])
	if err != nil {
		return nil, nil, fmt.Errorf("%s %w", subjectPack.Ref(pack.SubjectsRule...), err)
	}
	return subjects, result.ReadErrors, nil
}

func decodeSubjects(value *ast.Term) ([]Subject, error) {
	if value == nil || !ast.TermValueIs[ast.Set](value) {
		return nil, errors.New("must be a set")
	}
	var subjects []Subject
	for _, term := range value.Value.(ast.Set).Slice() {
		name, hasPath := terms.StringField(term, "path")
		if !hasPath {
			return nil, fmt.Errorf("contains %s, but each subject must be an object with a path",
				message.FormatValue(term.Value))
		}
		kind, _ := terms.StringField(term, "kind")
		subjects = append(subjects, Subject{Path: name, Kind: kind, Term: term})
	}
	slices.SortStableFunc(subjects, func(a, b Subject) int { return strings.Compare(a.Path, b.Path) })
	return subjects, nil
}
