package builtin

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/rulegate/evaluate/engine/internal/analysis/numeral"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func textFunctions() []Function {
	return []Function{
		newStringFunction("text.nfkc", "text", "Returns `text` in Unicode normalization form NFKC.", norm.NFKC.String),
		newStringFunction(
			"text.squeeze",
			"text",
			"Returns `text` in NFKC, with all white space removed.",
			message.NormalizeForComparison,
		),
		newStringFunction("text.fold", "text", "Returns `text` with Unicode case folding, for case-insensitive comparison.",
			func(text string) string { return cases.Fold().String(text) }),
		{
			Name: "text.show",
			Description: "Formats a value for a message. A string is quoted and truncated to 80 characters, " +
				"and a collection is described by its type.",
			Parameters: types.Args(types.Named("value", types.A)), Result: types.S,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				return ast.StringTerm(message.FormatValue(args[0].Value)), nil
			},
		},
		{
			Name:        "text.pointer",
			Description: "Formats a pointer for a message, for example as `stage[0].name`.",
			Parameters:  types.Args(types.Named("pointer", AnyArray)), Result: types.S,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				return ast.StringTerm(message.FormatPointer(terms.Items(args[0]))), nil
			},
		},
		{
			Name:        "text.nearest",
			Description: "Returns the item of `known` that `name` is most likely a typo of, or `\"\"` if none is close.",
			Parameters:  types.Args(types.Named("name", types.S), types.Named("known", AnyArray)), Result: types.S,
			Call: func(_ *Session, args []*ast.Term) (*ast.Term, error) {
				known, err := terms.Strings(args[1])
				return ast.StringTerm(message.FindNearest(terms.String(args[0]), known)), err
			},
		},
		{
			Name:        "text.matches",
			Description: "Returns every match of a regular expression in `text`, in order, as `{text, line, column}`.",
			Parameters:  types.Args(types.Named("pattern", types.S), types.Named("text", types.S)), Result: AnyArray,
			Call: findMatches,
		},
		{
			Name: "text.numerals",
			Description: "Returns the numbers written in `passages`, in order, with each spelling listed once. " +
				"A passage is `{text, line, skip}`, where `skip` lists regular expressions for text to ignore. " +
				"`suffixes` maps a word such as `%` to its power of ten. " +
				"A numeral is `{text, line, mantissa, powers, signed, whole, values}`. `values` is the mantissa scaled by " +
				"each of `powers`: with the suffix, then without it. `whole` is true if it has no fraction, exponent or suffix. " +
				"Full-width digits and signs are read as ASCII. " +
				"Superscript digits, and digits after an ASCII letter, `_` or `^`, do not start a numeral.",
			Parameters: types.Args(types.Named("passages", AnyArray), types.Named("suffixes", AnyObject)), Result: AnyArray,
			Call: findNumerals,
		},
	}
}

func findMatches(_ *Session, args []*ast.Term) (*ast.Term, error) {
	pattern, err := regexp.Compile(terms.String(args[0]))
	if err != nil {
		return nil, err
	}
	text := terms.String(args[1])
	cursor := document.NewCursor(text)
	return terms.ArrayOf(pattern.FindAllStringIndex(text, -1), func(span []int) *ast.Term {
		position := cursor.Seek(span[0])
		return ast.ObjectTerm(terms.Field("text", text[span[0]:span[1]]), terms.Field("line", int(position.Line)),
			terms.Field("column", int(position.Column)))
	}), nil
}

func findNumerals(session *Session, args []*ast.Term) (*ast.Term, error) {
	var suffixes map[string]int
	if err := terms.Decode(args[1], &suffixes); err != nil {
		return nil, fmt.Errorf("suffixes must map words to integers: %w", err)
	}
	var results []*ast.Term
	seen, patterns := map[string]bool{}, patternCache{}
	for _, passage := range terms.Items(args[0]) {
		text, hasText := terms.StringField(passage, "text")
		line, hasLine := terms.IntField(passage, "line")
		if !hasText || !hasLine {
			return nil, errors.New("every passage must have a text and a line")
		}
		skipped, err := patterns.compileAll(passage.Get(ast.InternedTerm("skip")))
		if err = errors.Join(err, session.Context.Err()); err != nil {
			return nil, err
		}
		for _, n := range numeral.Find(text, skipped, suffixes) {
			if seen[n.Text] {
				continue
			}
			seen[n.Text] = true
			results = append(results, ast.ObjectTerm(
				terms.Field("text", n.Text), terms.Field("line", line+n.LinesAbove), terms.Field("mantissa", n.Mantissa),
				terms.Field("signed", n.Signed), terms.Field("whole", n.Whole),
				terms.TermField("powers", terms.ArrayOf(n.Powers, ast.InternedTerm[int])),
				terms.TermField("values", terms.ArrayOf(n.ScaledValues(session.Snapshot.Limits), buildDecimalTerm))))
		}
	}
	return ast.ArrayTerm(results...), nil
}

// patternCache maps the source of a regular expression to its compiled form.
type patternCache map[string]*regexp.Regexp

// compileAll compiles the patterns in list, a passage's skip member.
func (c patternCache) compileAll(list *ast.Term) ([]*regexp.Regexp, error) {
	if list == nil || ast.ValueName(list.Value) != "array" {
		return nil, errors.New("every passage must have a list skip")
	}
	sources, err := terms.Strings(list)
	if err != nil {
		return nil, err
	}
	patterns := make([]*regexp.Regexp, len(sources))
	for i, source := range sources {
		if c[source] == nil {
			if c[source], err = regexp.Compile(source); err != nil {
				return nil, err
			}
		}
		patterns[i] = c[source]
	}
	return patterns, nil
}
