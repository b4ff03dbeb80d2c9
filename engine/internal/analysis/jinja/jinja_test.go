package jinja_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/jinja"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func renderSample(ctx context.Context, source string) (string, error) {
	limit := limits.Default()
	limit.TemplateBytes, limit.RenderedBytes = 2000, 5000
	return jinja.Render(ctx, source, map[string]any{
		"NAME": "Fifo", "N": json.Number("3"), "F": json.Number("1.5"), "BIG": json.Number("123456789012345678901"),
		"ON": true, "NIL": nil, "LIST": []any{"a", json.Number("1")}, "MAP": map[string]any{"k": "v"},
	}, limit)
}

func assertRenders(t *testing.T, source, expected string) {
	t.Helper()
	if actual, err := renderSample(t.Context(), source); err != nil || actual != expected {
		t.Errorf("Render(%q) = %q, %v; expected %q", source, actual, err, expected)
	}
}

func assertRenderError(t *testing.T, source, expected string) {
	t.Helper()
	if actual, err := renderSample(t.Context(), source); err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("Render(%q) = %q, %v; expected an error containing %q", source, actual, err, expected)
	}
}

func TestRenderValidTemplates(t *testing.T) {
	for source, expected := range map[string]string{
		"plain {x}\r\n":                                     "plain {x}\n",
		"{{NAME}} {{ NAME }}\r\n\n":                         "Fifo Fifo\n\n",
		"设计 {{ NAME | lower }} <&>":                         "设计 fifo <&>",
		"{{ N + 1 }} {{ F }} {{ BIG }} {{ ON }} {{ NIL }}":  "4 1.5 123456789012345678901 True None",
		"{{ LIST }} {{ MAP.k }} {{ NAME.upper() }}":         "['a', 1] v FIFO",
		"{% if NIL is none and not NIL %}y{% endif %}\n":    "y\n",
		"a {#- gone -#} b":                                  "ab",
		"{% raw %}{{ X }}{% endraw %}":                      "{{ X }}",
		"{{ X | default('d') }} {{ X is defined }}":         "d False",
		"{% for i in range(N) -%}\n {{ i }}{% endfor %}":    "012",
		"{% for i in range(5, 0, -2) %}{{ i }}{% endfor %}": "531",
		"{% for i in range(9) %}{% if i == 2 %}{% break %}{% endif %}{{ loop.index }}{% endfor %}": "12",
		"{% macro m(x) %}[{{ x }}]{% endmacro %}{{ m(NAME) }}":                                     "[Fifo]",
		"{% block b %}{{ N }}{% endblock %}":                                                       "3",
	} {
		assertRenders(t, source, expected)
	}
}

func TestRenderInvalidTemplates(t *testing.T) {
	for source, expected := range map[string]string{
		"a\n{{ X }}":                    `"X" on line 2 has no value`,
		"{{ X | upper }}":               `"X" on line 1 has no value`,
		"{{ NAME ~ X }}":                `"X" on line 1 has no value`,
		"{% if X %}{% endif %}":         `"X" on line 1 has no value`,
		"{% for i in X %}{% endfor %}":  `"X" on line 1 has no value`,
		"{{ MAP.other }}":               "not found",
		"{{ NAME | nothing }}":          "nothing",
		"{% if ON %}":                   "endif",
		"{{ NAME":                       "}}",
		"{# open":                       "",
		"{{ N % 0 }}":                   "division by zero on line 1",
		"{% include 'jinja.go' %}":      "another file",
		"{% extends 'template' %}":      "another file",
		"{% import 'jinja.go' as j %}":  "another file",
		"{{ LIST | random }}":           "random",
		"{{ lipsum() }}":                "random",
		"{{ range(1000000000) }}":       "a range has more than",
		"{{ range(1, 2, 0) }}":          "cannot be 0",
		"{{ range('a') }}":              "integers",
		"{{ NAME * 2000 }}":             "gives more than 5000 bytes",
		strings.Repeat("{{ N }}", 400):  "has more than 2000 bytes",
		"{{" + strings.Repeat("(", 300): "nests more than",
		"{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}":                "nests more than",
		"{% block b %}{{ self.b() }}{% endblock %}":                      "nests more than",
		"{% for i in LIST recursive %}{{ loop(LIST) }}{% endfor %}":      "nests more than",
		"{% set s %}{% for i in range(9999) %}a{% endfor %}{% endset %}": "gives more than",
	} {
		assertRenderError(t, source, expected)
	}
}

func TestOperatorsMatchPython(t *testing.T) {
	for expression, expected := range map[string]string{
		"2 ** N":                      "8",
		"2 ** -1":                     "0.5",
		"N * 'ab'":                    "ababab",
		"'a' * -1":                    "",
		"[0] * 2":                     "[0, 0]",
		"LIST * 2":                    "['a', 1, 'a', 1]",
		"(0 - 7) // 2":                "-4",
		"(0 - 7) % N":                 "2",
		"7.5 // 2":                    "3.0",
		"7.5 % 2":                     "1.5",
		"N / 2":                       "1.5",
		"N * F":                       "4.5",
		"N - 1 == 2":                  "True",
		"LIST + [2]":                  "['a', 1, 2]",
		"NAME ~ N":                    "Fifo3",
		"'a' in LIST":                 "True",
		"'b' not in LIST":             "True",
		"'' or N":                     "3",
		"none == none":                "True",
		"'%03d' | format(7)":          "007",
		"'{:>3} 99999'.format(N)":     "  3 99999",
		"'%d' | format(99999)":        "99999",
		"NAME[1:]":                    "ifo",
		"{'a': [N]}['a'] | join('-')": "3",
		"(X ~ 'a') | default('d')":    "d",
		"N if N > 5 else F":           "1.5",
	} {
		assertRenders(t, "{{ "+expression+" }}", expected)
	}
}

func TestMutationOutsideBodies(t *testing.T) {
	const source = "{% set l = [] %}{% set n = namespace(a=0) %}{% macro m(x=1 + 1) %}{{ x }}{% endmacro %}" +
		"{% set _ = l.append('k') %}{% for k, v in MAP.items() %}{% set n.a = n.a + loop.index %}{% endfor %}" +
		"{{ l }}{{ n.a }}{{ m() }}"
	assertRenders(t, source, "['k']12")
}

func TestValueSizeLimits(t *testing.T) {
	const sizeError = "gives more than 5000 bytes"
	const doubling = "{% set n = namespace(a='a') %}{% for i in range(99) %}{% set n.a = "
	for source, expected := range map[string]string{
		"{% set a = 'x' * 10**11 %}":                               sizeError,
		"{% set a = 10**11 * [0] %}":                               sizeError,
		"{% if NAME | center(10**11) %}{% endif %}":                sizeError,
		"{{ NAME.ljust(10**11) }}":                                 sizeError,
		"{{ NAME.zfill(10**11) }}":                                 sizeError,
		"{{ NAME | indent(10**11) }}":                              sizeError,
		"{{ LIST | batch(10**11, 0) }}":                            sizeError,
		"{{ LIST | slice(10**11) }}":                               sizeError,
		"{{ LIST | tojson(indent=10**11) }}":                       sizeError,
		"{{ '{:99999999999}'.format(1) }}":                         sizeError,
		"{{ '{:{}}'.format(1, 10**11) }}":                          sizeError,
		"{{ LIST | map('center', 10**11) | list }}":                sizeError,
		"{% set a = 'x' * 999 %}{% set b = a | replace('x', a) %}": sizeError,
		"{% set b = range(99) | join('x' * 999) %}":                sizeError,
		"{% filter center(10**11) %}a{% endfilter %}":              sizeError,
		doubling + "n.a ~ n.a %}{% endfor %}":                      sizeError,
		doubling + "n.a + n.a %}{% endfor %}":                      sizeError,
		doubling + "[n.a, n.a] %}{% endfor %}":                     sizeError,
		doubling + "'x' * 4000 %}{% endfor %}":                     "its values come to more than",
		doubling + "n %}{% endfor %}{{ n }}":                       "nests more than",
		"{% for i in LIST %}{{ LIST.append(i) }}{% endfor %}":      "append cannot be used in a loop",
		"{{ 2 ** 64 }}":                                            "more than 64 bits",
		"{{ NAME - 1 }}":                                           "- cannot be used on these values on line 1",
		"{{ [X] }}":                                                `"X" has no value`,
	} {
		assertRenderError(t, source, expected)
	}
}

func TestRenderStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const source = "{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %}"
	if actual, err := renderSample(ctx, source); err == nil {
		t.Errorf("Render() = %q; expected an error", actual)
	}
}
