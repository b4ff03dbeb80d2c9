package paths_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// createLinkTree returns the real path of a directory with one file, a/b/file, and symbolic links of every kind.
func createLinkTree(t *testing.T) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	err = errors.Join(err, os.MkdirAll(root+"/a/b", 0o750), os.WriteFile(root+"/a/b/file", nil, 0o600))
	for name, target := range map[string]string{
		"relative": "a/b", "absolute": root + "/a/b", "chain": "relative/file", "a/up": "..",
		"dangling": "relative/new", "cycle": "cycle",
	} {
		err = errors.Join(err, os.Symlink(target, filepath.Join(root, name)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestResolveSymlinks(t *testing.T) {
	root := createLinkTree(t)
	for name, expected := range map[string]string{
		"a//b/./file":       "a/b/file",
		"relative/file":     "a/b/file",
		"absolute/":         "a/b",
		"chain":             "a/b/file",
		"a/up/a/up/chain":   "a/b/file",
		"relative/..":       "a",
		"relative/new/file": "a/b/new/file",
		"dangling":          "a/b/new",
		"dangling/file":     "a/b/new/file",
		"missing/../chain":  "a/b/file",
		"cycle/file":        "cycle/file",
	} {
		actual := paths.ResolveSymlinks(root + "/" + name)
		if actual != filepath.Join(root, expected) {
			t.Errorf("ResolveSymlinks(%q) = %q, expected %q", name, actual, expected)
		}
		standard, err := filepath.EvalSymlinks(root + "/" + name)
		if err == nil && actual != standard {
			t.Errorf("ResolveSymlinks(%q) = %q, but filepath.EvalSymlinks returns %q", name, actual, standard)
		}
	}
}

func TestRealPathRequiresExistingPath(t *testing.T) {
	root := createLinkTree(t)
	t.Chdir(root)
	if actual, err := paths.RealPath("chain"); err != nil || actual != root+"/a/b/file" {
		t.Errorf("RealPath(chain) = %q, %v", actual, err)
	}
	for name, cause := range map[string]syscall.Errno{
		"missing": syscall.ENOENT, "dangling": syscall.ENOENT, "cycle": syscall.ELOOP, "chain/file": syscall.ENOTDIR,
	} {
		if _, err := paths.RealPath(name); !errors.Is(err, cause) || err.Error() != name+": "+cause.Error() {
			t.Errorf("RealPath(%q) returned %v, expected %v", name, err, cause)
		}
	}
}

func TestExistsDoesNotFollowSymlink(t *testing.T) {
	root := createLinkTree(t)
	if !paths.Exists(root+"/dangling") || paths.Exists(root+"/missing") {
		t.Error("expected a dangling link to exist, and a missing path not to")
	}
}

func TestIsWithinAndRelativeAgree(t *testing.T) {
	for _, test := range []struct {
		name, dir, relativePath string
		isInside                bool
	}{
		{"/a/b", "/a", "b", true},
		{"/a", "/a", ".", true},
		{"/a", "/", "a", true},
		{"/ab", "/a", "../ab", false},
		{"/a", "/a/b", "..", false},
		{"a/b", ".", "a/b", true},
		{"../a", ".", "../a", false},
	} {
		if paths.IsWithin(test.name, test.dir) != test.isInside {
			t.Errorf("IsWithin(%q, %q) = %t", test.name, test.dir, !test.isInside)
		}
		relativePath, isInside := paths.Relative(test.dir, test.name)
		if relativePath != test.relativePath || isInside != test.isInside {
			t.Errorf("Relative(%q, %q) = %q, %t", test.dir, test.name, relativePath, isInside)
		}
	}
}

func TestSelfAndAncestors(t *testing.T) {
	for _, expected := range [][]string{{"/a/b", "/a", "/"}, {"a/b", "a", "."}, {"/"}, {"."}} {
		if actual := paths.SelfAndAncestors(expected[0]); !slices.Equal(actual, expected) {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestJoinUnlessAbsolute(t *testing.T) {
	for name, expected := range map[string]string{"": "/base", "a/../b": "/base/b", "/a//b/": "/a/b"} {
		if actual := paths.JoinUnlessAbsolute("/base", name); actual != expected {
			t.Errorf("JoinUnlessAbsolute(%q) = %q, expected %q", name, actual, expected)
		}
	}
}

func TestUnwrapPathError(t *testing.T) {
	for _, err := range []error{fs.ErrNotExist, &fs.PathError{Op: "open", Path: "/a", Err: fs.ErrNotExist}} {
		if actual := paths.UnwrapPathError(err); actual.Error() != fs.ErrNotExist.Error() {
			t.Errorf("UnwrapPathError(%v) = %v", err, actual)
		}
	}
}
