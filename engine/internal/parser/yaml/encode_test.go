package yaml_test

import (
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
	"github.com/rulegate/evaluate/engine/internal/parser/yaml"
)

func TestEncodeRoundTrip(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"no", "1.10", "1_0", "1e999", "0o7", "~", "<<", "=", "2025-09-05", "---", "...", "- ", ": ", " #", "? ", "&a", "*a",
		"!", "|", "%", "'", `"`, `\`,
		" ", "\t", "\n", "\r", "\x00", "\x7f", "\u0085", "\u00a0", "\u2028", "\u3000", "\ufeff", "需求量，", "𝑥",
		strings.Repeat("long ", 300),
	})
	text := rapid.OneOf(rapid.String(),
		rapid.Map(rapid.SliceOfN(piece, 0, 3), func(pieces []string) string { return strings.Join(pieces, "") }))
	number := rapid.SampledFrom([]string{
		"0", "-1", "0.1", "123456789012345678901234567890", "0.1000000000000000000001",
		"1e400",
	})
	rapid.Check(t, func(t *rapid.T) {
		value := ast.MustInterfaceToValue(parsertest.NewMappingGenerator(1).Draw(t, "table")).(ast.Object)
		for _, key := range rapid.SliceOfN(text, 10, 10).Draw(t, "keys") {
			items := ast.ArrayTerm(ast.StringTerm(key), ast.NewTerm(ast.Number(number.Draw(t, "number"))), ast.NullTerm())
			value.Insert(ast.StringTerm(key), items)
		}
		encoded, err := yaml.Encode(value)
		if got := parsertest.FormatResult(string(encoded), document.Options{Format: document.YAML},
			limits.Default()); err != nil || got != value.String() {
			t.Fatalf("%s\n got %s, %v\nwant %s", encoded, got, err, value)
		}
	})
}

func TestEncodeQuotesOnlyAmbiguousStrings(t *testing.T) {
	encoded, err := yaml.Encode(ast.MustParseTerm(`{"b": ["需求量", "no", "1.10", 1.10], "a": {}}`).Value)
	if expected := "a: {}\nb:\n  - 需求量\n  - \"no\"\n  - \"1.10\"\n  - 1.10\n"; err != nil || string(encoded) != expected {
		t.Errorf("got %s, %v\nwant %s", encoded, err, expected)
	}
}

// FuzzYAML requires that a value, with its aliases and merges resolved, is the same when it is written and read again.
func FuzzYAML(f *testing.F) {
	for _, seed := range []string{
		"a: &a [1, 0x1F, {b: .5}]\nc: {<<: [{d: *a}, {d: 1}], '<<': e}\n", "? 1\n: |+\n   f\n\ntrue: !Ref >-\n g\n h\n",
		"- [on, ~, '', 0644, +1_0, -0., 1e3, 2026-01-02, \"\\u2028\\0\"]\n- !!str 1\n- !!int '2'\n",
	} {
		f.Add(seed)
	}
	lim := limits.Default()
	lim.AliasNodes = 1000
	f.Fuzz(func(t *testing.T, content string) {
		root, err := parser.Parse(document.Decode([]byte(content)), asYAML, lim)
		if err != nil {
			return
		}
		encoded, err := yaml.Encode(root.Term().Value)
		again, parseErr := parser.Parse(document.Decode(encoded), asYAML, lim)
		if err != nil || parseErr != nil || !again.Term().Equal(root.Term()) {
			t.Errorf("%s\n got %s, %v, %v\nwant %s", encoded, again.Term(), err, parseErr, root.Term())
		}
	})
}
