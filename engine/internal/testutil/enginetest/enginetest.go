// Package enginetest has helpers for the tests of actions: the pack demo, which applies the effects that
// its flags specify, and functions that write and read small workspaces.
package enginetest

import (
	"context"
	"encoding/json/v2"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/rulegate/evaluate/engine"
)

// Engine returns a shared engine with the pack demo. It does not depend on the current directory.
var Engine = sync.OnceValue(func() *engine.Engine {
	_, thisFile, _, _ := runtime.Caller(0)
	return Must(engine.New(engine.Options{Policies: []string{filepath.Join(filepath.Dir(thisFile), "testdata")}}))
})

// Must returns value, and panics if err is not nil.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check panics if err is not nil.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Do calls an action of the pack demo, with flags as "name=value".
func Do(ctx context.Context, root, action string, flags ...string) (engine.Answer, error) {
	request := engine.Request{Name: "demo." + action, Root: root, Flags: map[string][]string{}}
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		request.Flags[name] = []string{value}
	}
	return Engine().Do(ctx, request)
}

// Decode unmarshals the JSON of answer, matching field names case-insensitively.
func Decode[T any](answer engine.Answer, err error) (value T) {
	Check(err)
	Check(json.Unmarshal(answer.JSON, &value, json.MatchCaseInsensitiveNames(true)))
	return value
}

// Files maps each path to its content, to [Directory], or to "-> TARGET" for a symlink.
type Files map[string]string

// Directory is the value of a directory in [Files].
const Directory = "folder"

// WriteWorkspace writes files to a new temporary directory, and returns its path.
func WriteWorkspace(tb testing.TB, files Files) string {
	tb.Helper()
	root := tb.TempDir()
	for name, content := range files {
		name = filepath.Join(root, name)
		Check(os.MkdirAll(filepath.Dir(name), 0o750))
		target, isLink := strings.CutPrefix(content, "-> ")
		switch {
		case isLink:
			Check(os.Symlink(target, name))
		case content == Directory:
			Check(os.MkdirAll(name, 0o750))
		default:
			Check(os.WriteFile(name, []byte(content), 0o600))
		}
	}
	return root
}

// ReadFiles returns every file, directory and symlink under root.
func ReadFiles(root string) Files {
	files, fsys := Files{}, os.DirFS(root)
	Check(fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			files[name] = Directory
		case entry.Type()&fs.ModeSymlink != 0:
			files[name] = "-> " + Must(fs.ReadLink(fsys, name))
		default:
			files[name] = string(Must(fs.ReadFile(fsys, name)))
		}
		return err
	}))
	return files
}
