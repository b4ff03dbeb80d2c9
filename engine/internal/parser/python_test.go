package parser_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/parser/parsertest"
	"github.com/rulegate/evaluate/engine/internal/parser/python"
)

const noDefinitions = `{"definitions": [], "strings": `

func TestPythonDefinition(t *testing.T) {
	const module = "# a\n@b.c(1)\nasync def d(e,  # f\n    g=1) -> h[\n  i]:\n    'j'\n    assert k()\n    # l\n"
	const expected = `{"definitions": [{"asserts": true, "bases": [], "calls": ["k"], "catches": false, "comments": ["# a"], ` +
		`"conditional": false, "decorators": ["b.c"], "docstring": "j", "end_line": 7, "in_function": false, "is_async": true, ` +
		`"is_stub": false, "kind": "function", "line": 3, "name": "d", "operators": [], "qualified_calls": ["k"], ` +
		`"raises": false, "scope": [], "signature": "d(e, g=1) -> h[ i]"}], "strings": ["j"]}`
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			parsertest.AssertResults(t, asPython, module, expected, "\ufeff"+strings.ReplaceAll(module, "\n", "\r\n"), expected)
		})
	}
	readers.Wait()
}

func TestPythonFields(t *testing.T) {
	const nested = "if x:\n class A:\n  def b():\n   with y:\n    class C:\n     def d(): pass\ndef e(): pass"
	const lessIndented = "def a(b, # c\n):\n    (d. # e\n  f(\n))\n    g()\n"
	for _, c := range []struct{ module, field, expected string }{
		{nested, "scope", `[] ["A"] ["A", "b"] ["A", "b", "C"] []`},
		{nested, "in_function", "false false true true false"},
		{nested, "conditional", "true false true false false"},
		{nested, "end_line", "6 6 6 6 7"},
		{"@a\n@b.c(1)\n@d[0]\ndef e(): pass", "decorators", `["a", "b.c", ""]`},
		{"class A(b.C, D[e], f(), *g, h=I): pass", "bases", `["b.C", "D"]`},
		{
			"# a\nclass B: # no\n  # c\n  def d():\n    pass\n  # e\n\n  @f(\n    # no\n  ) # no\n  # g\n  @h\n  # i\n  def j(): pass\n# no\nx = 1\ndef k(): pass",
			"comments", `["# a"] ["# c"] ["# e", "# g", "# i"] []`,
		},
		{"x = '''\n# no'''\ndef a(): pass", "comments", "[]"},
		{"def a():\n '''\n b\\x21\n\tc\n '''\ndef d(): ('e' r'\\n')\ndef f(): f'g'\ndef h(): b'i'\ndef j(): 'k',", "docstring", `"b!\n       c" "e\\n" "" "" ""`},
		{"def a(): 'b'; pass; ...\ndef c(): pass; 'd'\nclass E: ...\ndef f(): return", "is_stub", "true false true false"},
		{"def a(): assert not (-1), b\ndef c(): assert 'd' 'e'\ndef f(): assert f'{g}'\ndef h(): assert 1 == i", "asserts", "false false true true"},
		{"class A:\n def b():\n  def c(): raise", "raises", "false true true"},
		{"def a():\n try: b\n finally: c\ndef d(): e", "catches", "true false"},
		{"@no()\ndef a(b=no()):\n c.d(c.d()); e().f(); g[0](); [*h.i()]\n type(j).k = 1", "calls", `["c.d", ".f", "e", "h.i", "type"]`},
		{
			"import a.b, c as d\nfrom e.f import g, h as i\nfrom . import j\ndef k(): a.b.l(); d.m(); g(); i.n(); j(); o()",
			"qualified_calls", `["a.b.l", "c.m", "e.f.g", "e.f.h.n", ".j", "o"]`,
		},
		{"def a():\n b //= (c # d\n * e * -f)\ndef g(): h < i", "operators", `["//", "*"] []`},
		{"def a(b=f'{c:=}'): pass", "signature", `"a(b=f'{c:=}')"`},
		{lessIndented, "calls", `["d.f", "g"]`},
		{lessIndented, "signature", `"a(b, )"`},
		{lessIndented, "end_line", "6"},
	} {
		root, err := parser.Parse(document.Decode([]byte(c.module)), asPython, limits.Default())
		if err != nil {
			t.Errorf("%q: %v", c.module, err)
			continue
		}
		var values []string
		for _, definition := range root.Member("definitions").Children {
			values = append(values, definition.Member(c.field).Term().String())
		}
		actual := strings.Join(values, " ")
		if actual != c.expected {
			t.Errorf("%s of %q\n got %s\nexpected %s", c.field, c.module, actual, c.expected)
		}
	}
}

func TestPythonStrings(t *testing.T) {
	parsertest.AssertResults(
		t,
		asPython,
		"",
		noDefinitions+"[]}",
		`'', """a""" 'b', r'\\', B'\xe9\u0041', f'{{c}}{d["e"]}f'`,
		noDefinitions+`["", "a", "b", "\\\\", "é\\u0041", "{c}", "e"]}`,
		`'\101\u00e9\U0001F600\N{em dash}\q\'\`+"\n'",
		noDefinitions+`["Aé😀—\\q'"]}`,
	)
}

func TestPythonSyntaxErrors(t *testing.T) {
	parsertest.AssertResults(t, asPython,
		"a = 1\ndef b(:\n  pass\n", `unreadable 2:6: not valid Python: "(" is never closed`,
		"a = 1\ndef b()\n  pass\n", "unreadable 2:",
		"class A:\n  def b():\n    c = 1\n    d = = 2\n", "unreadable 4:",
		"def a():\n  b = 1\n  c = (1,\n\ndef d():\n  pass\n", "unreadable 3:",
		"def a():\n  b = 1\n  c = 'd\n  e = 2\n", "unreadable 3:",
		"a = 1\ndef b():\nc = 1\n", "unreadable 2:1: not valid Python: an indented block must follow",
		"if a:\n  # b\n", "unreadable 1:1: not valid Python: an indented block must follow",
		"a = 1\n  b = 2\n", "unreadable 2:3: not valid Python: the indentation does not match",
		"def a():\n    b\n  c\n", "unreadable 3:3: not valid Python: the indentation does not match",
		"print 'a'", "unreadable 1:1: not valid Python: print needs parentheses",
		"a = 1 +\n# b", "unreadable 1:1: not valid Python: invalid syntax",
		"a = *(b, c), *[d]", noDefinitions,
		"print >> a, b", noDefinitions,
		"try: a\nb = 1", "unreadable 1:1: not valid Python: try needs an except or a finally",
		"a[b=1]", "unreadable 1:",
	)
}

func TestPythonRecentSyntax(t *testing.T) {
	for _, module := range []string{
		"def f[T=int](a=1): pass", "async def f[T: int = bool, *Ts = *tuple[int], **P = [int, str]](): pass",
		"class A[\n  T = dict[str, int], # b\n  U = T | None,\n](B, c=1): pass", "type A[T = int] = list[T]",
		"def f[T = Annotated[int, g(a=1)]](): pass", "try: a\nexcept B, C: d", "try: a\nexcept* B as c: d",
		"a: b[c][d]", "a: b[c] if d else e", "def f(a: b[c] + d = 1) -> e[f](g): pass", "a = 1, *-b",
	} {
		parsertest.AssertResults(t, asPython, module, `{"definitions": `)
	}
	parsertest.AssertResults(t, asPython, `t"{{a}}{b!r}", Rt'\n'`, noDefinitions+`["{a}", "\\n"]}`)
}

func TestPythonIsParsedOnce(t *testing.T) {
	text, lim := document.Decode([]byte(strings.Repeat("a = 1\n", 1000))), limits.Default()
	_, first := parser.Parse(text, asPython, lim)
	lim.ParseSeconds = 0
	_, second := python.ParseModule(text, document.Unicode, lim)
	_, third := python.ParseModule(text, document.UTF8, lim)
	if first != nil || second != nil || third != nil {
		t.Error(first, second, third)
	}
}

func TestPythonLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	parsertest.AssertResults(t, asPython,
		nested(200), noDefinitions, nested(201), "too-large 1:201: nested more than 200", nested(50_000), "too-large 1:201",
		"if a:\n "+nested(200), "too-large 2:201",
		"a"+strings.Repeat(" + a", 50_000), noDefinitions,
		"a"+strings.Repeat(".b()", 50_000), noDefinitions,
		"if a: b\n"+strings.Repeat("elif a: b\n", 5000), noDefinitions,
		"a\n"+strings.Repeat("# "+strings.Repeat("b", 400)+"\n", 600), noDefinitions,
	)
	lim := limits.Default()
	lim.ParseSeconds = 0
	if actual := parsertest.FormatResult(
		strings.Repeat("a = 1\n", 1000),
		asPython,
		lim,
	); actual != "too-large 1:1: parsing takes more than 0 s (limit: parse_seconds)" {
		t.Errorf("got %.100s", actual)
	}
}

func TestCodeAndMarkupAreNotData(t *testing.T) {
	lim := limits.Default()
	for name, size := range map[string]int{"a.PY": lim.PythonBytes, "a.xml": lim.XMLBytes} {
		format := parser.DetectFormat(name)
		if format == document.PlainText || parser.IsData(format) ||
			parser.MaxBytes(format, lim) != size {
			t.Errorf("%s: got %s", name, format)
		}
	}
}

func TestPythonFormatSpecs(t *testing.T) {
	for _, module := range []string{
		`f"{a:=}"`, `f"{a:=^9}"`, `f'{a:=+#9x} {b!r:=<{c:=}}'`, `Rf"\{a:=}"`, `t"{a:=}"`, `f"{a:'=9}{b:=}"`,
		`f"{f"{a:=}":=}"`, `f"{{:=}} \N{em dash} {a[1:]:=} {(b:=1):=}"`, "# '\nf'''{a # b\n:=}''' if'{' else 1",
		"def f[T = int](): return f'{a:=}'",
	} {
		parsertest.AssertResults(t, asPython, module, `{"definitions": `)
	}
	parsertest.AssertResults(t, asPython,
		"f'{a:=}'\nb = = 1", "unreadable 2:", "f'{a:=", "unreadable 1:", strings.Repeat("f'{", 1000), "unreadable 1:",
	)
}
