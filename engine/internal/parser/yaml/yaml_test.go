package yaml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var asYAML = document.Options{Format: document.YAML}

func TestValues(t *testing.T) {
	parsertest.AssertResults(t, asYAML,
		"[on, no, yes, True, FALSE, ~, '', 2026-01-02, 1:30, 1.2.3, 0x, 1_, -, .]",
		`["on", "no", "yes", true, false, null, "", "2026-01-02", "1:30", "1.2.3", "0x", 1, "-", "."]`,
		"[9007199254740993, 0644, 0o17, 0x1F, -0b11, 089, +1_000, .5, -1., 00.50, 1e3, 0.1000000000000000001]",
		"[9007199254740993, 420, 15, 31, -3, 89, 1000, 0.5, -1, 0.50, 1e3, 0.1000000000000000001]",
		"[!!str 1, !!int '2', !Ref 3, '4', !!null '']", `["1", 2, "3", "4", null]`,
		"{1: a, true: b, ~: c}", `{"1": "a", "true": "b", "~": "c"}`,
		"a: &a {x: 1, y: 1}\nb: {x: 2, <<: [*a, {y: 3, z: 3}], '<<': 4}",
		`{"a": {"x": 1, "y": 1}, "b": {"<<": 4, "x": 2, "y": 1, "z": 3}}`,
		"&k a: 1\nb: *k\nc: {*k : 2}", `{"a": 1, "b": "a", "c": {"a": 2}}`,
		"a: [http://b?c=d]\n\t\n", `{"a": ["http://b?c=d"]}`,
		"a: &a [cat, -, '1', !!str 2, 3]#note\nb: *a", `{"a": ["cat", "-", "1", "2", 3], "b": ["cat", "-", "1", "2", 3]}`,
		"%YAML 1.2\n---\na: 1", `{"a": 1}`,
		"---\n# note\n---\na: 1\n---\n", `{"a": 1}`,
		"", "null",
	)
	parsertest.AssertResults(t, document.Options{Format: document.YAML, Stream: true},
		"a: 1\n--- # two\n~\n...\nb: |\n  ---\n", `[{"a": 1}, null, {"b": "---\n"}]`,
		"a: 1\n---\n[-]\n---\nb: 2", `[{"a": 1}, ["-"], {"b": 2}]`,
		"a: &a [-]\n---\nb: *a", "unreadable",
		"%YAML 1.2\n---\na: 1\n...\n%YAML 1.2 # two\n\n%TAG ! tag:a,2000:\n# note\n--- [-]", `[{"a": 1}, ["-"]]`,
		"a: 1\n%YAML 1.2\n---\nb: 2", `[{"a": 1}, {"b": 2}]`,
		"a: \"b\n%YAML 1.2\n c\"\n---\nd: 1", `[{"a": "b %YAML 1.2 c"}, {"d": 1}]`,
		"a: 1\n...\n%YAML 2.0\n---\nb: 2", "unreadable 3:1",
	)
	parsertest.AssertResults(t, document.Options{Format: document.YAML, ScalarsAsText: true}, "[1.0, True, ~, .inf]",
		`["1.0", "True", null, ".inf"]`)
}

func TestErrors(t *testing.T) {
	parsertest.AssertResults(t, asYAML,
		"a: 1\nb:\n  c: 1\n  c: 2", `unreadable 4:3: the key "c" is repeated`,
		"  a: 1\nb: 2", "unreadable 2:1: not valid YAML",
		"a: 1\nb: c: d", "unreadable 2:5: not valid YAML: mapping values are not allowed",
		"a: 1\nb: \"open\n\nc: 1\n", "unreadable 2:4: not valid YAML",
		"a: 1\nword\nc: 1\n", "unreadable 2:1: not valid YAML",
		"a:\n\tb: 1", "unreadable 2:1: not valid YAML: a tab is used for indentation",
		"é: 1\nb: \x01", "unreadable 2:4: not valid YAML: control characters",
		"a: &x [*x]", "unreadable 1:8: the alias *x is inside",
		"a: &x 1\n---\nb: *x", "unreadable 3:4: not valid YAML: unknown anchor",
		"a: 1\n---\nb: 2", "unreadable 3:1: a second YAML document",
		"a: {{ b }}", "unreadable 1:5: a key is a list or a mapping",
		"<<: 1", "unreadable 1:1: the merge key",
		"a: -.inf", "unreadable 1:4: -.inf is not a finite number",
	)
}

func TestColonHintCoversPreviousLine(t *testing.T) {
	const cause = "mapping values are not allowed in this context"
	parsertest.AssertResults(t, asYAML,
		"- a:\u00a0b\n  c: d\n", "unreadable 2:4: not valid YAML: "+cause+"; line 1 has a no-break space",
		"a：b\nc: d\n", "unreadable 2:2: not valid YAML: "+cause+"; line 1 has a full-width colon",
	)
	if got := parsertest.FormatResult("a: b：c\n d: e\n", asYAML, limits.Default()); !strings.HasSuffix(got, cause) {
		t.Errorf("a colon within a value is blamed: %s", got)
	}
}

func TestAliasExpansionIsLimited(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	deep := "a0: &a0 []\n"
	for i := 1; i < 250; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
		deep += fmt.Sprintf("a%d: &a%d [*a%d]\n", i, i, i-1)
	}
	long := "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]"
	parsertest.AssertResults(t, asYAML, bomb, "too-large 7:10: references expand", deep, "too-large 200:14: nested more",
		long, "too-large 2:")
}
