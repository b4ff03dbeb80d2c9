package pep508

import (
	"fmt"
	"strings"
	"testing"
)

const invalid = "invalid"

func assertParses(t *testing.T, cases map[string]string, parse func(string) (string, bool)) {
	t.Helper()
	for text, expected := range cases {
		actual, valid := parse(text)
		if !valid {
			actual = invalid
		}
		if actual != expected {
			t.Errorf("%q gives %q, expected %q", text, actual, expected)
		}
	}
}

func TestEqualVersionsHaveOneCanonicalForm(t *testing.T) {
	assertParses(t, map[string]string{
		"1.4": "1.4", "1.4.0": "1.4", " v01.4.0.0 ": "1.4", "0.0": "0", "10.0": "10", "1.10": "1.10", "2!1.0": "2!1",
		"26.9.2.dev14": "26.9.2.dev14", "1.0-ALPHA": "1a0", "1.0-3": "1.post3", "1.0.dev0": "1.dev0", "1.0+A_b-1": "1+a.b.1",
		"": invalid, "latest": invalid, "1.x": invalid, "1..0": invalid, "1.0 beta": invalid,
	}, CanonicalizeVersion)
}

func TestParseSpecifiers(t *testing.T) {
	assertParses(t, map[string]string{
		"":                     "",
		">= 1.4.0 , <2,>=1.4,": "<2 >=1.4",
		"~=1.4.0":              "~=1.4.0",
		"==1.0.*":              "==1.0.*",
		"!=1.0+x":              "!=1+x",
		"===Any":               "===any",
		"26.9":                 invalid,
		"=1":                   invalid,
		"=>1":                  invalid,
		"^1.2":                 invalid,
		"*":                    invalid,
		">=1 <2":               invalid,
		">=1||<0":              invalid,
		">=":                   invalid,
		"~=1":                  invalid,
		">=1.*":                invalid,
		">=1+x":                invalid,
		"==1a1.*":              invalid,
		"==1 .*":               invalid,
		"===":                  invalid,
	}, func(text string) (string, bool) {
		clauses, valid := ParseSpecifiers(text)
		return strings.Join(clauses, " "), valid
	})
}

func TestParseRequirement(t *testing.T) {
	assertParses(t, map[string]string{
		"Py_.YAML":                       "{py-yaml [] []  }",
		" a [Y_z, x] ( >=1.0, <2 ) ":     "{a [x y-z] [<2 >=1]  }",
		"a[]":                            "{a [] []  }",
		"a @ file:///a;b.whl":            "{a [] [] file:///a;b.whl }",
		"a@file:///a ; os_name=='nt'":    "{a [] [] file:///a os_name=='nt'}",
		`a>1;"(" not in platform_system`: `{a [] [>1]  "(" not in platform_system}`,
		"a; (extra=='x' or extra=='y') and python_version<'4'": "{a [] []  (extra=='x' or extra=='y') and python_version<'4'}",

		"":                              invalid,
		"a 1.0":                         invalid,
		"a=1":                           invalid,
		"a>=":                           invalid,
		"a b":                           invalid,
		"a-":                            invalid,
		"a[x":                           invalid,
		"a(>=1":                         invalid,
		"a @":                           invalid,
		"a>=1 @ file:///a":              invalid,
		"./a":                           invalid,
		"-r a.txt":                      invalid,
		"a;":                            invalid,
		"a; python_version<3":           invalid,
		"a; unknown=='x'":               invalid,
		"a; (extra=='x'":                invalid,
		"a; extra=='x') or (extra=='y'": invalid,
		"a; extra=='x' and":             invalid,
	}, func(text string) (string, bool) {
		parsed, valid := Parse(text)
		return fmt.Sprint(parsed), valid
	})
}
