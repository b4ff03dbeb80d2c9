package toml_test

import (
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var asTOML = document.Options{Format: document.TOML}

func TestTOML(t *testing.T) {
	parsertest.AssertResults(t, asTOML,
		"a = [0xff, 1_000, +0.10, 9223372036854775807, 1979-05-27T07:32:00Z]\nb.c = {d.e = true}\n[[f]]\n[f.g]\n[[f]]\n",
		`{"a": [255, 1000, 0.10, 9223372036854775807, "1979-05-27T07:32:00Z"], "b": {"c": {"d": {"e": true}}}, "f": [{"g": {}}, {}]}`,
		"", "{}",
		"a = 1\n\"é\".b = 1\n\"é\".b = 2", `unreadable 3:5: the key "b" is repeated`,
		"[a]\n[a]", `unreadable 2:2: the key "a" is repeated`,
		"a = 1\nb = ", "unreadable 2:",
		"a = 1979-13-01", "unreadable 1:5: not valid TOML",
		"a = -inf", "unreadable 1:5: -inf is not a finite number",
	)
}

// This package decides which tables may be reopened, so the library's decoder is the oracle.
func TestTablesMatchLibraryDecoder(t *testing.T) {
	key := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 1, 3),
		func(parts []string) string { return strings.Join(parts, ".") })
	line := rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{
			"[K]", "[[K]]", "K = 1", "K = {a = 1}", "K = []",
			"K = {a.a = 1, a.b = 1}",
		}).Draw(t, "form")
		return strings.Replace(form, "K", key.Draw(t, "key"), 1)
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			content := strings.Join(rapid.SliceOfN(line, 1, 5).Draw(t, "lines"), "\n")
			var decoded map[string]any
			expected := "unreadable"
			if toml.Unmarshal([]byte(content), &decoded) == nil {
				expected = ast.MustInterfaceToValue(decoded).String()
			}
			if got := parsertest.FormatResult(content, asTOML, limits.Default()); !strings.HasPrefix(got, expected) {
				t.Fatalf("%s\n got %s\nwant %s", content, got, expected)
			}
		}
	})
}
