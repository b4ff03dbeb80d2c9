package parser_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

func TestDataFormatsRoundTrip(t *testing.T) {
	writers := map[document.Format]func(any) ([]byte, error){
		document.JSON: func(value any) ([]byte, error) { return json.Marshal(value, json.Deterministic(true)) },
		document.TOML: toml.Marshal,
		document.YAML: yaml.Marshal,
	}
	rapid.Check(t, func(t *rapid.T) {
		value := parsertest.NewMappingGenerator(2).Draw(t, "value")
		expected := ast.MustInterfaceToValue(value).String()
		for format, write := range writers {
			encoded, err := write(value)
			if got := parsertest.FormatResult(string(encoded), document.Options{Format: format},
				limits.Default()); err != nil || got != expected {
				t.Fatalf("%s\n got %s, %v\nwant %s", encoded, got, err, expected)
			}
		}
	})
}

// FuzzParse checks that any input gives either a valid tree or an error with a position.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a: &a [1, 0x1F, {b: .5}]\nc: {<<: {d: *a}}\n---\n? e\n: |\n  f\n", `{"a": [1e3, "\u00e9", null]}`,
		"a.b = [1, {c = 2.5}]\n[[d.e]]\nf = 1979-05-27\n", "---\na: b\n---\n- [c](d) ![e][f]\n\n  ```g\n\th\n\n[f]: <i>\n",
		"# a\n@b.c(1)\nclass D(E[f]):\n  async def g(h, # i\n  ) -> j:\n    'k\\x41'\n    assert not l(f'm{n}').o()\n",
		`<?xml version="1.0" encoding="gbk"?><a b="c" d:e="&lt;">f<g/><![CDATA[h]]></a>`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range parser.Formats() {
			root, err := parser.Parse(document.Decode(data), document.Options{Format: format, Stream: true}, limits.Default())
			if err != nil {
				if readErr := document.WithPath("", err); readErr.Line < 1 || readErr.Column < 1 ||
					strings.Contains(readErr.Message, "parser failed") {
					t.Errorf("%s: %v", format, readErr)
				}
				continue
			}
			root.Walk(func(node *document.Node) {
				if node.Line < 1 || node.Column < 1 || (node.Kind == document.Number && !jsontext.Value(node.Text).IsValid()) {
					t.Errorf("%s: %+v", format, node)
				}
			})
		}
	})
}
