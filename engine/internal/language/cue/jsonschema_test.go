package cue_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestJSONSchemaValidatesLikeCUE(t *testing.T) {
	values := []string{
		`{}`,
		`{"a": 1}`,
		`{"a": 9}`,
		`{"a": "x"}`,
		`{"a": 1, "b": 2}`,
		`{"a": 1, "b": "x"}`,
		`{"a": "x", "b": 2}`,
		`{"a": "y", "b": 2}`,
		`{"a": "y"}`,
		`{"a": "x", "b": 2, "c": 3}`,
		`{"a": 1, "b": 9}`,
		`{"a": 1, "x1": 2}`,
		`{"a": 1, "x1": "x"}`,
		`{"b": 2}`,
		`{"a": "\u0085"}`,
	}
	for _, definition := range []string{
		`{a!: int, [string]: int}`, `{a!: int, [string]: <5}`, `{a?: _, [string]: int}`, `{a!: int, [=~"^x"]: string}`,
		`{a!: _, [=~"^[ab]"]: int}`, `{a!: int, [string]: int, ...}`, `{[=~"^a"]: int}`, `{a!: =~"[^\\x{85}]"}`,
		`{a!: string, if a != _|_ if a == "x" {b!: int}, ...}`,
		`{a!: string, b?: _, if a != _|_ {if a != "x" && a != "z" {b!: int | error("no")}}}`,
		`{a!: string, b?: int, if a != _|_ if (a == "z" || a =~ "^y") {b!: _}}`,
	} {
		demo := newSchemas("package demo\n#It: " + definition)
		generated, err := demo.JSONSchema("demo.#It")
		if err != nil || bytes.Contains(generated, []byte(`x{`)) {
			t.Fatalf("%s gives %s, %v", definition, generated, err)
		}
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("it.json", util.MustUnmarshalJSON(generated)); err != nil {
			t.Fatal(err)
		}
		validator := compiler.MustCompile("it.json")
		for _, value := range values {
			violations, _ := demo.Validate("demo.#It", ast.MustParseTerm(value).Value, nil)
			if err := validator.Validate(util.MustUnmarshalJSON([]byte(value))); (err == nil) != (len(violations) == 0) {
				t.Errorf("%s on %s: CUE finds %v, unlike %s", definition, value, violations, generated)
			}
		}
	}
}

func TestGeneratedJSONSchema(t *testing.T) {
	for definition, expected := range map[string]string{
		`{...}`:                             `"type": "object", "additionalProperties": true`,
		`{v!: 1, ...}`:                      `"type": "object", "additionalProperties": true, "properties": {"v": {"const": 1}}, "required": ["v"]`,
		`{a?: string}`:                      `"type": "object", "additionalProperties": false, "properties": {"a": {"type": "string"}}`,
		"{\n// A name.\na?: string}":        `"type": "object", "additionalProperties": false, "properties": {"a": {"description": "A name.", "type": "string"}}`,
		`{[string]: int}`:                   `"type": "object", "additionalProperties": {"type": "integer"}`,
		`=~"^a" | error("must start so")`:   `"type": "string", "pattern": "^a"`,
		`"a" | "b" | error("must be some")`: `"enum": ["a", "b"]`,
	} {
		actual, err := newSchemas("package demo\n#It: " + definition).JSONSchema("demo.#It")
		if err != nil {
			t.Fatal(err)
		}
		expected = strings.Join([]string{`{"$schema": "https://json-schema.org/draft/2020-12/schema"`, expected + "}"}, ", ")
		if !ast.MustParseTerm(string(actual)).Equal(ast.MustParseTerm(expected)) {
			t.Errorf("%s\n got %s\nexpected %s", definition, actual, expected)
		}
	}
}
