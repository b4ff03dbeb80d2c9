package cue_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"
	"pgregory.net/rapid"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/language/cue"
	_ "github.com/rulegate/evaluate/engine/internal/testutil/seeded" // fixes the seed of property tests
)

const demoSchema = `package demo

import "list"

#ID: =~"^[a-z]+$" | error("must be lower-case letters")
#Run: {
	name!:   #ID
	mode?:   "fast" | "safe"
	size?:   int & <10
	ratio?:  number
	owner?:  null | {name!: #ID, email?: string}
	tags?:   #ID | [...#ID]
	unique?: list.UniqueItems()
	pair?:   [string, int]
	least?:  [int, ...int]
	groups?: [string]: [...{steps!: [...#Step], ...}]
}
#Step: {
	type!: string
	if type != _|_ if type == "shell" {command!: #ID}
	...
}
#Regular: {needed: string, preset: *1 | int}
`

func newSchemas(source string) *cue.Schemas {
	return cue.New(func(string) (fs.FS, string, error) {
		return fstest.MapFS{"demo.cue": {Data: []byte(source)}}, "schemas/demo", nil
	})
}

func formatViolations(violations []cue.Violation) (lines []string) {
	for _, v := range violations {
		lines = append(
			lines,
			strings.TrimSpace(fmt.Sprintf("%s %s: %s %s", v.Kind, message.FormatPointer(v.Pointer), v.Message, v.Fix)),
		)
	}
	slices.Sort(lines)
	return lines
}

func TestViolationMessages(t *testing.T) {
	demo := newSchemas(demoSchema)
	for value, expected := range map[string][]string{
		`{"name": "a", "ratio": -1.5e3, "size": -3, "owner": null, "tags": ["b"], "pair": ["x", 1]}`: nil,
		`[]`:                                {"type : the document must be a mapping, not an empty list"},
		`{"nmae": "a"}`:                     {"missing name: name is missing", `unknown nmae: unknown key "nmae" Rename it to "name".`},
		`{"name": "A"}`:                     {`value name: name must be lower-case letters, not "A"`},
		`{"name": null}`:                    {"type name: name must be lower-case letters, not null"},
		`{"name": "a", "mode": "slow"}`:     {`value mode: mode must be "fast" or "safe", not "slow"`},
		`{"name": "a", "size": 1.0}`:        {"type size: size must be a whole number, not 1.0"},
		`{"name": "a", "size": 12}`:         {"value size: size is not allowed: invalid value 12 (out of bound <10)"},
		`{"name": "a", "owner": "me"}`:      {`type owner: owner must be a mapping or null, not "me"`},
		`{"name": "a", "tags": ["b", "C"]}`: {`value tags[1]: tags[1] must be lower-case letters, not "C"`},
		`{"name": "a", "pair": ["x", "y"]}`: {`type pair[1]: pair[1] must be a whole number, not "y"`},
		`{"name": "a", "pair": ["x"]}`:      {"value pair: pair must have 2 items, not 1"},
		`{"name": "a", "least": []}`:        {"value least: least must have at least 1 item, not 0"},
		`{"name": "a", "owner": {"x": 1}}`:  {"missing owner.name: owner.name is missing", `unknown owner.x: unknown key "x" in owner`},
		`{"name": "a", "groups": {"a b": [{}, {"steps": [{"type": "shell"}, {"type": 1}, {}, {"type": "other"}]}]}}`: {
			`missing groups["a b"][0].steps: groups["a b"][0].steps is missing`,
			`missing groups["a b"][1].steps[0].command: groups["a b"][1].steps[0].command is missing`,
			`missing groups["a b"][1].steps[2].type: groups["a b"][1].steps[2].type is missing`,
			`type groups["a b"][1].steps[1].type: groups["a b"][1].steps[1].type must be text, not 1`,
		},
	} {
		violations, err := demo.Validate("demo.#Run", ast.MustParseTerm(value).Value, nil)
		actual := formatViolations(violations)
		if err != nil || !slices.Equal(actual, expected) {
			t.Errorf("%s\n got %q, %v\nexpected %q", value, actual, err, expected)
		}
	}
}

func TestCollectionConstraintIsReported(t *testing.T) {
	demo := newSchemas(demoSchema)
	for _, field := range []string{`"unique": [1, 1]`, `"pair": ["x"]`} {
		violations, err := demo.Validate("demo.#Run", ast.MustParseTerm(`{"name": "a", `+field+`}`).Value, nil)
		if err != nil || len(violations) != 1 || violations[0].Kind != cue.WrongValue || len(violations[0].Pointer) != 1 {
			t.Errorf("%s: got %q, %v", field, formatViolations(violations), err)
		}
	}
}

func TestRegularFieldIsRequiredUnlessItHasADefault(t *testing.T) {
	violations, _ := newSchemas(demoSchema).Validate("demo.#Regular", ast.NewObject(), nil)
	actual := formatViolations(violations)
	if !slices.Equal(actual, []string{"missing needed: needed is missing"}) {
		t.Errorf("got %q", actual)
	}
}

// CUE's own errors mask one another, so this checks that each subset of invalid members gives exactly its violations.
func TestEveryViolationIsReported(t *testing.T) {
	type invalidMember struct{ member, pointer string }
	invalidMembers := []invalidMember{
		{`"mode": 3`, "mode"},
		{`"size": 99`, "size"},
		{`"owner": {}`, "owner.name"},
		{`"tags": ["a", 1]`, "tags[1]"},
		{`"extra": 1`, "extra"},
		{`"unique": [2, 2]`, "unique"},
		{`"ratio": "x"`, "ratio"},
		{`"groups": {"g": [{"steps": [{"type": "shell", "command": 5}]}]}`, "groups.g[0].steps[0].command"},
	}
	demo := newSchemas(demoSchema)
	rapid.Check(t, func(t *rapid.T) {
		members, expected := []string{}, []string{"name"}
		for _, m := range rapid.SliceOfDistinct(rapid.SampledFrom(invalidMembers), rapid.ID).Draw(t, "members") {
			members = append(members, m.member)
			expected = append(expected, m.pointer)
		}
		value := ast.MustParseTerm("{" + strings.Join(members, ", ") + "}").Value
		slices.Sort(expected)
		for _, actual := range parallel.Map([]int{1, 2}, func(int) (pointers []string) {
			violations, _ := demo.Validate("demo.#Run", value, nil)
			for _, v := range violations {
				pointers = append(pointers, message.FormatPointer(v.Pointer))
			}
			return slices.Sorted(slices.Values(pointers))
		}) {
			if !slices.Equal(actual, expected) {
				t.Fatalf("got %q, expected %q", actual, expected)
			}
		}
	})
}

func TestInvalidSchemaIsAnError(t *testing.T) {
	for _, c := range []struct{ source, definition, expected string }{
		{demoSchema, "demo.#Rnu", `unknown definition "demo.#Rnu"; did you mean "demo.#Run"?`},
		{demoSchema, "demo", `unknown definition "demo"`},
		{"package demo\n#Run: {a: #Nothing}\n", "demo.#Run", "schemas/demo/demo.cue:2:11"},
		{"package demo\n#Run: {\n", "demo.#Run", "schemas/demo/demo.cue:2:"},
	} {
		if _, err := newSchemas(
			c.source,
		).Validate(
			c.definition,
			ast.NewObject(),
			nil,
		); err == nil ||
			!strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v, expected %s", err, c.expected)
		}
	}
}
