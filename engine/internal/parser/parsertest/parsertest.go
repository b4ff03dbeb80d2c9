// Package parsertest has the helpers that the tests of all input formats share.
package parsertest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	_ "github.com/rulegate/evaluate/engine/internal/testutil/seeded" // fixes the seed of property tests
)

// FormatResult parses content, and returns its value as Rego or its error as "cause line:column: message".
func FormatResult(content string, options document.Options, lim *limits.Limits) string {
	root, err := parser.Parse(document.Decode(content), options, lim)
	if err != nil {
		readErr := document.WithPath("", err)
		return fmt.Sprintf("%s %d:%d: %s", readErr.Cause, readErr.Line, readErr.Column, readErr.Message)
	}
	return root.Term().String()
}

// AssertResults checks pairs, which alternates an input and the expected prefix of its [FormatResult].
func AssertResults(t *testing.T, options document.Options, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		input, expected := pairs[i], pairs[i+1]
		actual := FormatResult(input, options, limits.Default())
		if !strings.HasPrefix(actual, expected) {
			t.Errorf("%.80q\n     got %.200s\nexpected %s", input, actual, expected)
		}
	}
}

// NewMappingGenerator generates mappings that JSON, TOML and YAML can all represent, nested up to depth levels.
func NewMappingGenerator(depth int) *rapid.Generator[map[string]any] {
	words := rapid.SampledFrom(
		[]string{"a", "b c", "on", "1", "017", "1e3", "null", "é字", "a: b", "#", "a\nb", "<<", " ", "", `"\`},
	)
	values := []*rapid.Generator[any]{words.AsAny(), rapid.Bool().AsAny(), rapid.Int64().AsAny()}
	if depth > 0 {
		values = append(
			values,
			NewMappingGenerator(depth-1).AsAny(),
			rapid.SliceOfN(NewMappingGenerator(depth-1).AsAny(), 0, 3).AsAny(),
		)
	}
	numericKeys := rapid.Map(rapid.IntRange(0, 99), strconv.Itoa)
	return rapid.MapOfN(rapid.OneOf(words, numericKeys), rapid.OneOf(values...), 0, 2+9*depth)
}
