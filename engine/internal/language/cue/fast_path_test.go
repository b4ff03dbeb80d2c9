package cue

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"
	"pgregory.net/rapid"
)

var (
	leafSchemas = []string{
		"_",
		"string",
		"int",
		"number",
		"bool",
		"null",
		"0",
		"7",
		`"a"`,
		`""`,
		`"\u00e9"`,
		"'a'",
		"1.0",
		"true",
		">=0",
		">0",
		"<7",
		"<=7",
		"!=0",
		">-1",
		"<100000000000000000001",
		`=~"^a"`,
		`!~"^a"`,
		`<"b"`,
		"{...}",
		"{}",
		"[...]",
		"[]",
	}
	leafValues = []string{
		"null", "true", "0", "-0", "7", "-1", "7.0", "0.5", "1e1", "100000000000000000000", "100000000000000000001",
		`"a"`, `""`, `"b"`, `"\u00e9"`, `"e\u0301"`, "{}", "[]",
	}
	labels = []string{"a", "b", `"a"`, `"#c"`, `"_d"`, "_d", "string", `"\u00e9"`}
	keys   = []string{`"a"`, `"b"`, `"#c"`, `"_d"`, `"string"`, `"\u00e9"`}
)

// sample is a schema, and a generator of values that are valid or nearly so.
type sample struct {
	schema string
	value  func() string
}

func drawSample(t *rapid.T, depth int, definitions []sample) sample {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	leaf := func() string { return pick(leafValues...) }
	if depth == 0 {
		if len(definitions) > 0 && rapid.Bool().Draw(t, "refers") {
			return rapid.SampledFrom(definitions).Draw(t, "definition")
		}
		return sample{pick(leafSchemas...), leaf}
	}
	x, y := drawSample(t, depth-1, definitions), drawSample(t, rapid.IntRange(0, depth-1).Draw(t, "depth"), definitions)
	either := func() string { return pick(x.value(), y.value()) }
	switch pick("mapping", "operator", "list") {
	case "operator":
		return sample{
			fmt.Sprintf(pick("(%s | %s)", "(%s & %s)", "(*%s | %s)", `(%s | %s | error("no"))`), x.schema, y.schema),
			either,
		}
	case "list":
		return sample{
			fmt.Sprintf(pick("[%s, ...%s]", "[%s, %s]", "[%s, %s, ...]", "[...(%s | %s)]"), x.schema, y.schema),
			func() string {
				return "[" + pick(x.value()+", "+y.value(), x.value(), "", x.value()+", "+y.value()+", "+either()) + "]"
			},
		}
	}
	first, second := pick(labels...), pick(labels...)
	schema := fmt.Sprintf("{%s%s: %s, %s: %s%s}",
		first, pick("?", "!", ""), x.schema, pick(second+"?", second+"!", "[string]", `[=~"^a"]`), y.schema, pick("", ", ..."))
	return sample{schema, func() string {
		members := []string{
			fmt.Sprintf(`"%s": %s`, strings.Trim(first, `"`), x.value()),
			fmt.Sprintf(`"%s": %s`, strings.Trim(second, `"`), y.value()),
		}
		chosen := pick(members[0]+", "+members[1], members[0], members[1], "", members[0]+", "+pick(keys...)+": "+either())
		return "{" + strings.Replace(chosen, `"\u00e9":`, pick(`"\u00e9":`, `"e\u0301":`, `"e\u0301": 3, "\u00e9":`), 1) + "}"
	}}
}

func TestKeysThatDifferInNormalizationAreDistinct(t *testing.T) {
	demo := New(func(string) (fs.FS, string, error) {
		return fstest.MapFS{"demo.cue": {Data: []byte("package demo\n#It: [string]: >0")}}, "demo", nil
	})
	for value, expected := range map[string]int{`{"\u00e9": 1, "e\u0301": 2}`: 0, `{"\u00e9": 1, "e\u0301": 0}`: 1} {
		if violations, err := demo.Validate(
			"demo.#It",
			ast.MustParseTerm(value).Value,
			nil,
		); len(violations) != expected ||
			err != nil {
			t.Errorf("%s: got %v, %v", value, violations, err)
		}
	}
}

func TestFastPathAcceptsOnlyValidValues(t *testing.T) {
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			inner := drawSample(t, rapid.IntRange(0, 1).Draw(t, "depth"), nil)
			outer := drawSample(t, rapid.IntRange(0, 2).Draw(t, "depth"), []sample{{"#Inner", inner.value}})
			source := fmt.Sprintf("package demo\n#Inner: %s\n#Outer: %s\n", inner.schema, outer.schema)
			demo := New(func(string) (fs.FS, string, error) {
				return fstest.MapFS{"demo.cue": {Data: []byte(source)}}, "demo", nil
			})
			fast, _ := demo.loadFastPath("demo.#Outer")
			if fast == nil {
				continue
			}
			schema, err := demo.lookUpDefinition("demo.#Outer")
			for i := 0; err == nil && i < 20; i++ { // a pack whose CUE does not compile is never loaded
				value := ast.MustInterfaceToValue(util.MustUnmarshalJSON([]byte(outer.value())))
				if fast.accepts(value) {
					accepted++
					if demo.validate(schema, value) != nil {
						t.Fatalf("%sthe fast path accepts %+q, but CUE says: %v", source, value, demo.validate(schema, value))
					}
				}
			}
		}
	})
	if accepted < 500 {
		t.Errorf("the fast path accepted only %d values, too few for a meaningful comparison", accepted)
	}
}

func TestLetDisablesFastPathOnlyWhereUsed(t *testing.T) {
	demo := New(func(string) (fs.FS, string, error) {
		return fstest.MapFS{
			"demo.cue": {Data: []byte("package demo\nlet number = string\n#Uses: number\n#Plain: int\n")},
		}, "demo", nil
	})
	for name, hasFastPath := range map[string]bool{"demo.#Uses": false, "demo.#Plain": true} {
		if fast, err := demo.loadFastPath(name); err != nil || (fast != nil) != hasFastPath {
			t.Errorf("the fast path of %s is %v (%v)", name, fast, err)
		}
	}
}
