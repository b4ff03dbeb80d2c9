package python_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/python"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

const prelude = "import os.path\nfrom pathlib import Path\nR = Path(__file__).resolve().parent\n"

// newTestFolder writes the package p, whose module m contains source, and returns a constant folder for it. otherFiles
// contains pairs of name and content.
func newTestFolder(t *testing.T, source string, otherFiles ...string) (folder *python.ConstantFolder, dir string) {
	t.Helper()
	dir = t.TempDir()
	files := append([]string{"p/__init__.py", "", "p/m.py", prelude + source}, otherFiles...)
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, "src", files[i])
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	snap, err := snapshot.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snap.Close)
	return python.NewSources(snap).NewConstantFolder([]string{"src"}), snap.Dir
}

func formatValues(dir string, values ...python.Value) string {
	var texts []string
	for _, v := range values {
		text := "?"
		switch v.Kind {
		case python.Constant:
			text = fmt.Sprint(v.Literal)
		case python.Sequence, python.Mapping:
			text = "[" + formatValues(dir, v.Items...) + "]"
		case python.Path:
			name, _ := v.RelativeTo(dir)
			text = "<" + name + ">"
		case python.Reference:
			text = v.Name
		case python.Missing:
			text = "no " + v.Name
		case python.Call:
			text = v.Callee.Name + "(" + formatValues(dir, v.Items...)
			for _, keyword := range v.Keywords {
				text += " " + keyword.Name + "=" + formatValues(dir, keyword.Value)
			}
			text += ")"
		case python.Unknown:
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " ")
}

func assertFoldsTo(t *testing.T, source, expected string, otherFiles ...string) {
	t.Helper()
	folder, dir := newTestFolder(t, source, otherFiles...)
	actual := formatValues(dir, folder.FoldTarget("p.m:x"))
	if actual != expected || len(folder.ReadErrors) > 0 {
		t.Errorf("%.200q\n got %.200s %v\nexpected %s", source, actual, folder.ReadErrors, expected)
	}
}

func TestExpressions(t *testing.T) {
	for source, expected := range map[string]string{
		"x = 1, -2, 0x10, 1.50, None, True, b'a', -inf":                           "[1 -2 16 1.5 <nil> true ? ?]",
		"x = ('a' # c\n 'b\\x21'), ('c',), ['d' + 'e'], ''":                       "[ab! [c] [de] ]",
		"a = 'b'\nx = f'{a}{{c}}', f'{a!r}', f'{a=}', f'{z}'":                     "[b{c} ? ? ?]",
		"a = 1,\nx = (*a, *tuple(a), *list([2]), *(3,), *z, *tuple()) + a + z":    "[1 1 2 3 ? 1 ?]",
		"x = tuple(a + 'c' for a in ('a', 'b')), [b for a, b in [(1, 2)]]":        "[[ac bc] [2]]",
		"x = [a for a in (1,) if a], [a for a in z], 1 if z else 2, (1, 2)[-1]":   "[? ? ? 2]",
		"a = {'b': 1}\nx = {**a, 2: z}":                                           "[b 2]",
		"x = R / 'a' / '../b', R.parents[1], R.with_name('q'), R / '/a', R / z":   "[<src/p/a/../b> <.> <src/q> </a> ?]",
		"x = R.joinpath('a', 'b').absolute(), Path(R, 'a'), str(R) + '/a'":        "[<src/p/a/b> <src/p/a> <src/p/a>]",
		"x = Path('a'), Path('a').resolve(), (R / '..').resolve(), R.glob('*')":   "[<a> ? <src> ?]",
		"x = os.path.join(os.path.dirname(os.path.abspath(__file__)), 'a')":       "<src/p/a>",
		"from a import B as C\nimport d.e as f\nx = C(1, g=f.H), os.getenv('a')":  "[a.B(1 g=d.e.H) ?]",
		"def f(a, /, b=2, *c, d=4): 'e'; g = a; return g, b, c, d\nx = f(1, d=5)": "[1 2 [] 5]",
		"def f(a): return a\nx = f(), f(1, 2), f(b=1), f(**z), f(a=1)":            "[? ? ? ? 1]",
		"@z\ndef f(): return 1\ndef g():\n z()\n return 1\nx = f(), g(), f":       "[? ? p.m.f]",
	} {
		assertFoldsTo(t, source, expected)
	}
}

func TestNames(t *testing.T) {
	for source, expected := range map[string]string{
		"a = 1\na: int = 2\nb = a\na = 3\nx = y = a, b":           "[3 2]",
		"x = 1,\nx = x + x":                                       "[1 1]",
		"def f(): return a\na = 1\nx = f()":                       "1",
		"x = 1\nif z: x = 2":                                      "?",
		"x = 1\nfor x in z: pass":                                 "?",
		"x = 1\nwith z as x: pass":                                "?",
		"try: from a import x\nexcept z: x = 1":                   "?",
		"x = 1,\nx += 2,":                                         "?",
		"x = [1]\ndef f(): x.append(2)":                           "?",
		"x = [1]\nx[0] = 2":                                       "?",
		"x = [1]\ndef f():\n x = []\n x.append(2)":                "[1]",
		"x = 1\ndef f():\n global x\n x = 2":                      "?",
		"x: int":                                                  "no attribute",
		"def __getattr__(name): pass":                             "?",
		"from a import *\nx = B(tuple([1]), len(__name__).bit())": "a.B([1] ?)",
	} {
		assertFoldsTo(t, source, expected)
	}
}

func TestImports(t *testing.T) {
	assertFoldsTo(
		t,
		"from . import V, a\nimport p.a.b\nfrom p.a import C as D\nfrom .none import E\nx = V, a.b.W, p.a.b.W, D, E",
		"[1 2 2 p.a.b.C ?]",
		"p/__init__.py",
		"from . import a\nV = 1",
		"p/a/__init__.py",
		"from .b import C",
		"p/a.py",
		"",
		"p/a/b.py",
		"\ufeffW = 2\r\nclass C: pass\r\n",
	)
	assertFoldsTo(
		t,
		"a = b = 0\nfrom .s import *\nx = a, b, _c",
		"[1 0 2]",
		"p/s.py",
		"__all__ = ['a', '_c']\na = b = 1\n_c = 2",
	)
	assertFoldsTo(t, "from .n.s import x", "1", "p/n/s.py", "from ..t import *", "p/t.py", "x = 1")
	assertFoldsTo(t, "from .a import x", "?", "p/a.py", "from .m import x")
	assertFoldsTo(t, "from .a import *", "no attribute", "p/a.py", "from .m import *")
	assertFoldsTo(t, "from ... import x", "?")
	assertFoldsTo(t, "from .broken import a\nx = 1", "1", "p/broken.py", "(")
}

func TestLimits(t *testing.T) {
	assertFoldsTo(t, "def f(): return f()\nx = f()", "?")
	assertFoldsTo(t, "def f(): return f() + f() + f() + f()\nx = f()", "?")
	assertFoldsTo(t, "x = 'a'"+strings.Repeat(" + 'a'", 20_000), "?")
	assertFoldsTo(t, "x = 'a'\n"+strings.Repeat("x = x + x\n", 64), "?")
	assertFoldsTo(t, "a = 1,\n"+strings.Repeat("a = a + a\n", 14)+"x = [[*a][0] for b in a]", "?")
	assertFoldsTo(t, "x = 1\n"+strings.Repeat("x = x, x\n", 15), "?")
}

func TestInvalidModuleIsReportedOnce(t *testing.T) {
	folder, _ := newTestFolder(t, "from .a import b, c\nx = b, c", "p/a.py", "b = 1\nc = (")
	value := folder.FoldTarget("p.m:x")
	if len(folder.ReadErrors) != 1 || folder.ReadErrors[0].String() != "src/p/a.py:2:1" || !value.Items[1].Unreadable {
		t.Errorf("got %v, %+v", folder.ReadErrors, value)
	}
}

func TestFunctionsAndClasses(t *testing.T) {
	folder, dir := newTestFolder(
		t,
		"import e\nclass A(e.B): n = 1\nclass C(A): pass\nclass D(A): n = 2\nclass E(C, D[int], z, metaclass=z): n: int\n"+
			"def f(a, b=1):\n if a:\n  c = 1\n  return c\n return 2 if a else b\ndef g():\n print()\n return 'é', R",
	)
	class, g := folder.FoldTarget("p.m:E"), folder.FoldCall(folder.FoldTarget("p.m:g"))
	for actual, expected := range map[string]string{
		formatValues(dir, folder.ListAncestry(class)...):                                               "p.m.E p.m.C p.m.D p.m.A e.B ?",
		formatValues(dir, folder.FoldClassAttribute(class, "n"), folder.FoldClassAttribute(class, "")): "2 no attribute",
		formatValues(dir, folder.FoldReturns(folder.FoldTarget("p.m:f"))...):                           "1 2 ?",
		fmt.Sprint(folder.FoldTarget("p.m:f").Definition.Signature()):                                  "{[a] 2 false}",
		formatValues(dir, g, folder.FoldTarget("q:x")):                                                 "[é <src/p>] no module",
		g.Items[1].String(): "src/p/m.py:16:14",
	} {
		if actual != expected {
			t.Errorf("got %s, expected %s", actual, expected)
		}
	}
}
