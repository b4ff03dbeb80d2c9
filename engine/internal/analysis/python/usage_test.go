package python_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/analysis/python"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func analyzeList(t *testing.T, module, list string) []document.Node {
	t.Helper()
	usage, err := python.AnalyzeUsage(document.Decode([]byte(module)), []string{"mark"}, limits.Default())
	if err != nil {
		t.Fatalf("%q: %v", module, err)
	}
	return document.FromValue(usage.Get(ast.StringTerm(list)).Value).Children
}

func TestAnalyzeUsage(t *testing.T) {
	const module = "from a import *\n@b.c\nasync def d(e):\n    f['g'].mark('h' 'i', e, ('j', k, f'{l}'), *m, 'n', o='p')\n    other('q')\n" +
		"if r:\n    def s(): mark({'t': 1, u: 2}, {'v': w for w in x})\n"
	const expected = `{"calls": [{"args": [{"strings": ["hi"]}, {"bound": "local", "name": "e", "strings": []}, {"strings": ["j"]}], ` +
		`"column": 5, "function": "d", "keywords": {"o": {"strings": ["p"]}}, "line": 4, "name": "mark"}, ` +
		`{"args": [{"strings": []}, {"strings": []}], "column": 14, "function": "", "keywords": {}, "line": 7, "name": "mark"}], ` +
		`"entries": [{"always": null, "column": 20, "key": "t", "line": 7}], ` +
		`"functions": [{"column": 1, "decorators": ["b.c"], "line": 3, "name": "d"}], ` +
		`"imports": [{"column": 1, "line": 1, "module": "a"}], "imports_all": true}`
	usage, err := python.AnalyzeUsage(document.Decode([]byte(module)), []string{"mark"}, limits.Default())
	if err != nil || usage.String() != expected {
		t.Errorf("got %s, %v", usage, err)
	}
}

func TestUsageDetectsConstantResults(t *testing.T) {
	for expected, expressions := range map[string][]string{
		"true": {
			"True", "(1)", "-1", "0xe", "0b10", "0.1", "'a'", "...", "not 0", "not not 1", "[0]", "x or True", "True or x",
			"(x and y # z\n or 1 or w)", "1 and 2", strings.Repeat("x or ", 5000) + "True",
		},
		"false": {"False", "None", "0", "-0.0", "0x0", "0b0", "0e5", "0j", "'' ''", "()", "{}", "not True", "0 or None", "1 and 0"},
		"null":  {"x", "not x", "x and True", "x or False", "(x or True) and y", "f'{x}'", "[*x]", "~0", "-x", "1 if x else 0", "x == True"},
	} {
		for _, expression := range expressions {
			for _, module := range []string{"{'k': lambda x: " + expression + "}", "def f(x):\n 'doc'\n # c\n return " + expression + "\n{'k': f}"} {
				actual := analyzeList(t, module, "entries")[0].Member("always").Term().String()
				if actual != expected {
					t.Errorf("%.80q: got %s, expected %s", module, actual, expected)
				}
			}
		}
	}
}

func TestUsageResolvesFunctionNames(t *testing.T) {
	const alwaysTrue = "def f(): return True\n"
	for module, expected := range map[string]string{
		"def g(): {'k': f}\n" + alwaysTrue:                                  "true",
		"f = lambda: True\n{'k': f}":                                        "true",
		alwaysTrue + "def g():\n def f(): return False\n {'k': f}":          "false",
		alwaysTrue + "{'k': f}\ndef f(): return False":                      "true",
		alwaysTrue + "class C:\n def f(): return False\n def g(): {'k': f}": "true",
		alwaysTrue + "if x:\n def f(): return False\n {'k': f}":             "false",
		alwaysTrue + "if x:\n def f(): return False\n{'k': f}":              "null",
		alwaysTrue + "def g(f): {'k': f}":                                   "null",
		alwaysTrue + "f = wrap(f)\n{'k': f}":                                "null",
		alwaysTrue + "[{'k': f} for f in x]":                                "null",
		alwaysTrue + "{'k': f()}":                                           "null",
		"@wrap\n" + alwaysTrue + "{'k': f}":                                 "null",
		"async " + alwaysTrue + "{'k': f}":                                  "null",
		"def h():\n " + alwaysTrue + "def g(): {'k': f}":                    "null",
		"def f(x):\n if x: return False\n return True\n{'k': f}":            "null",
	} {
		actual := analyzeList(t, module, "entries")[0].Member("always").Term().String()
		if actual != expected {
			t.Errorf("%q: got %s, expected %s", module, actual, expected)
		}
	}
}

func TestUsageClassifiesNames(t *testing.T) {
	for expected, statements := range map[string][]string{
		"module": {
			"n = 1", "a = n = 1", "a, (b, *n) = c", "n: int = 1", "for a, n in b: pass", "with a as n: pass", "with a as (b, n): pass",
			"import n.a", "import a as n", "from a import (b, n)", "from a import b as n", "(n := 1)", "class n: pass", "def n(): pass",
			"try: pass\nexcept A as n: pass", "match a:\n case [n]: pass", "match a:\n case A(b=n): pass", "match a:\n case [*n]: pass",
		},
		"elsewhere": {"def a(n): pass", "def a(*n: int): pass", "def a(n: int = 1): pass", "def a(**n): pass", "lambda n=1: 0", "[0 for n in a]"},
		"nowhere":   {"a = n", "a.n = 1", "a[n] = 1", "a(n=1)", "import a.n", "import n as a", "from n import a", "def a(b=n): pass"},
	} {
		for _, statement := range statements {
			if actual := analyzeList(t, statement+"\nmark(n)", "calls")[0].Member("args").Children[0].Member(
				"bound",
			).Text; actual != expected {
				t.Errorf("%q: got %s, expected %s", statement, actual, expected)
			}
		}
	}
}

func TestUsageRejectsInvalidModules(t *testing.T) {
	for module, expected := range map[string]string{
		"a = 1\nb = (":                        "not valid Python",
		"a = '\xff'":                          "not UTF-8",
		strings.Repeat("lambda: ", 300) + "0": "limit: nesting",
	} {
		if _, err := python.AnalyzeUsage(
			document.Decode([]byte(module)),
			nil,
			limits.Default(),
		); err == nil ||
			!strings.Contains(err.Error(), expected) {
			t.Errorf("%.40q: got %v, expected %q", module, err, expected)
		}
	}
}

func TestUsageListsImportsAtAnyDepth(t *testing.T) {
	const module = "import a.b as c, d\ndef e():\n    from ..f . g import h\n'import i'\n"
	var actual []string
	for _, imported := range analyzeList(t, module, "imports") {
		actual = append(actual, imported.Member("module").Text)
	}
	expected := []string{"a.b", "d", "..f.g"}
	if !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
