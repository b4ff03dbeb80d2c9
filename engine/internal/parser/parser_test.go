package parser_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
)

var (
	asYAML     = document.Options{Format: document.YAML}
	asJSON     = document.Options{Format: document.JSON}
	asTOML     = document.Options{Format: document.TOML}
	asMarkdown = document.Options{Format: document.Markdown}
	asPython   = document.Options{Format: document.Python}
	asXML      = document.Options{Format: document.XML}
)

func TestSyntaxErrorHints(t *testing.T) {
	for _, options := range []document.Options{asYAML, asJSON, asTOML} {
		for content, expected := range map[string]string{
			"```x\n{}\n```":  "a Markdown code fence",
			"\"a\"\u00a0= 1": "no-break space",
		} {
			if got := parsertest.FormatResult(content, options, limits.Default()); !strings.Contains(got, expected) {
				t.Errorf("%s %q: got %s", options.Format, content, got)
			}
		}
	}
}

func TestLimitBoundaries(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	digits := func(count int) string { return strings.Repeat("7", count) }
	for _, options := range []document.Options{asYAML, asJSON} {
		parsertest.AssertResults(t, options,
			nested(200), "[[[", nested(201), "too-large 1:201: nested more than 200", nested(50_000), "too-large",
			digits(4300), "777", "1e1000", "1e1000",
		)
	}
	parsertest.AssertResults(t, asJSON, digits(4301), "too-large 1:1: a number has more than 4300 digits",
		"1e-1001", "too-large 1:1: the number 1e-1001 has an exponent", "1e99999999999999999999", "too-large")
	parsertest.AssertResults(t, asYAML, digits(4301), `"777`, "[482e7315, 1_0e-1001]", `["482e7315", "1_0e-1001"]`,
		"1e99999999999999999999", `"1e9`, "!!float 1e1001", "too-large 1:1: the number 1e1001 has an exponent")
	parsertest.AssertResults(t, asTOML, "a="+nested(199), `{"a": [[`, "a="+nested(200), "too-large", "a="+nested(50_000),
		"too-large",
		"["+strings.Repeat("a.", 199)+"a]", "too-large")
	parsertest.AssertResults(t, asMarkdown, strings.Repeat(">", 500)+" [a](b)", "too-large 1:")
}

func encodeUTF16(content string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(content)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestPositionsIgnoreEncodingAndLineEndings(t *testing.T) {
	for _, c := range []struct {
		options                    document.Options
		content, pointer, location string
	}{
		{asYAML, "# é\né: [1, {é: 2, b: 3}]\n", `["é", 1, "b"]`, "f:2:15"},
		{asYAML, "a: &a\n  b: 1\nc:\n  <<: *a\n", `["c", "b"]`, "f:2:3"},
		{asYAML, "\na:\n  - b: 1\n", `["a", 0, "absent", 7]`, "f:3:5"},
		{asJSON, "{\n\"é\": [1, {\"é\": 2, \"b\": 3}]}\n", `["é", 1, "b"]`, "f:2:19"},
		{asTOML, "[[t]]\n[[t]]\n\"é\" = [1, {b = 3}]\n", `["t", 1, "é", 1, "b"]`, "f:3:12"},
		{asTOML, "a = [\n  [1],\n  'x',\n]\n", `["a", 1]`, "f:3:3"},
		{asTOML, "a = [\n  1,\n  [2],\n  true,\n  2026-01-02,\n]\n", `["a", 1]`, "f:3:4"},
		{asTOML, "a = [\n  1,\n  [2],\n  true,\n  2026-01-02,\n]\n", `["a", 2]`, "f:4:3"},
		{asMarkdown, "---\n---\n\n> é [a](b)\n", `["links", 0]`, "f:4:5"},
		{asPython, "class A:\n  @b\n  async def c(): pass\n", `["definitions", 1, "name"]`, "f:3:3"},
		{asPython, "\né = 'é', rb'b'\n", `["strings", 1]`, "f:2:10"},
		{
			asXML, "<?xml version='1.0' encoding='UTF-16'?>\n<a>\né<b/><c d='e'/></a>", `["children", 1, "attributes", "d"]`,
			"f:3:6",
		},
	} {
		var pointer []*ast.Term
		ast.MustParseTerm(c.pointer).Value.(*ast.Array).Foreach(func(step *ast.Term) { pointer = append(pointer, step) })
		crlf := strings.ReplaceAll(c.content, "\n", "\r\n")
		for _, saved := range []string{
			c.content, "\ufeff" + crlf, strings.ReplaceAll(c.content, "\n", "\r"),
			encodeUTF16(crlf),
		} {
			root, err := parser.Parse(document.Decode([]byte(saved)), c.options, limits.Default())
			if got := (&document.Document{Root: root, Files: []string{"f"}}).Locate(pointer).String(); err != nil ||
				got != c.location {
				t.Errorf("%q at %s: got %s, %v; expected %s", saved, c.pointer, got, err, c.location)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	const gbk = "a\nb: \xd6\xd0"
	parsertest.AssertResults(t, document.Options{Format: document.PlainText}, gbk,
		"unreadable 2:4: the file is not UTF-8", "\uFFFD", "\"\uFFFD\"")
	parsertest.AssertResults(t, document.Options{Format: document.PlainText, Encoding: document.Lossy}, gbk,
		"\"a\\nb: \uFFFD\"")
	parsertest.AssertResults(t, document.Options{Format: document.PlainText, Encoding: document.UTF8}, encodeUTF16("a"),
		"unreadable 1:1: the file is UTF-16")
}

func TestPythonDeclaredEncoding(t *testing.T) {
	const prefix = `{"definitions": [], "strings": `
	parsertest.AssertResults(t, asPython,
		"# -*- coding: gbk -*-\r\n\xd6\xd0 = '\xce\xc4'", prefix+`["文"]}`,
		"#!/bin/python\n# vim: set fileencoding=Latin-1 :\n'\xe9'", prefix+`["é"]}`,
		"# coding=cp1252\n'\x80'", prefix+`["€"]}`,
		"# coding=cp437\n'\x82'", prefix+`["é"]}`,
		"# coding=shift_jis\n'\x95\x5c'", prefix+`["表"]}`,
		"# coding=iso-8859-1\n'é'", prefix+`["Ã©"]}`,
		"# coding=utf-8\n'é'", prefix+`["é"]}`,
		"\ufeff# coding=gbk\n'é'", prefix+`["é"]}`,
		"a\n# coding=latin1\n'\xe9'", "unreadable 3:2: the file is not UTF-8 text",
		"# coding=gbk\n'\xff'", `unreadable 2:2: the file is not text in "gbk", which it declares`,
		"# coding=hebrew\n'\xe9'", `unreadable 2:2: the file is not UTF-8 text, and cannot be read as "hebrew"`,
	)
}
