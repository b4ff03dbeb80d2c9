package python_test

import (
	"testing"

	"github.com/rulegate/evaluate/engine/internal/analysis/python"
)

// FuzzFold checks that folding terminates, and that each part of the value has a valid location.
func FuzzFold(f *testing.F) {
	for _, seed := range []string{
		"a = 'b'\nx = 1, -2.5, f'{a}{{c}}', [*(a,), a + 'c'], {**{a: None}}, (1, 2)[-1], [b for a, b in [(1, 2)]]",
		"x = R / 'a', R.parents[1].with_name('q'), Path(R, '..').resolve(), os.path.join(os.path.dirname(__file__), str(R))",
		"def f(a, /, b=2, *c, d=4, **e):\n g = a\n return g, b, c, d\nx = f(1, d=f(2))",
		"from .n import *\nfrom . import n as o\nclass C(D):\n e = y\ntry:\n x = C.e, o.y, C(1, g=y)\nexcept E:\n x += (1,)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		folder, _ := newTestFolder(t, source, "p/n.py", "from .m import *\ny = 1, x\n")
		value := folder.FoldTarget("p.m:x")
		for _, part := range append([]python.Value{value}, value.Items...) {
			if part.Path != "" && (part.Line < 1 || part.Column < 1) {
				t.Errorf("%+v has no position", part)
			}
		}
	})
}
