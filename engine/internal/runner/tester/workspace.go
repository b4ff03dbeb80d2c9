package tester

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/archive/archivetest"
	"github.com/rulegate/evaluate/engine/internal/parser/pdf/pdftest"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
)

// workspaceName is fixed, since a rule may depend on the name of its directory.
const workspaceName = "workspace"

const (
	tempDirPrefix = "evaluate-test-"
	dirMode       = 0o750
	fileMode      = 0o600
)

// workspace is a test's files on fsys, with the policies that apply there.
type workspace struct {
	check.Policies
	root  string
	files ast.Object
}

// withWorkspace writes files, an object {path: content}, to a temporary directory, calls use, and removes them.
func withWorkspace[T any](s *Suite, files ast.Object, use func(workspace) (T, error)) (zero T, err error) {
	tempDir, err := os.MkdirTemp("", tempDirPrefix)
	if err != nil {
		return zero, err
	}
	defer os.RemoveAll(tempDir) //nolint:errcheck // a failure only leaves temporary files
	ws := workspace{files: files}
	ws.root, err = writeWorkspace(tempDir, files)
	if err != nil {
		return zero, err
	}
	ws.Policies, err = s.sources.LoadPolicies(ws.root)
	if err != nil {
		return zero, err
	}
	return use(ws)
}

// writeWorkspace returns the root of the new workspace. It writes through an [os.Root], so that no path or
// symlink can escape that root.
func writeWorkspace(tempDir string, files ast.Object) (string, error) {
	dir := filepath.Join(tempDir, workspaceName)
	if err := os.Mkdir(dir, dirMode); err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	err = files.Iter(func(name, content *ast.Term) error {
		if err := writeFile(root, name, content); err != nil {
			return fmt.Errorf("cannot create the file %s: %w", message.FormatValue(name.Value), err)
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return paths.RealPath(dir)
}

func writeFile(root *os.Root, key, content *ast.Term) error {
	name, _ := key.Value.(ast.String)
	if !filepath.IsLocal(string(name)) {
		return errors.New("its path must be inside the workspace")
	}
	file := path.Clean(string(name))
	if err := root.MkdirAll(path.Dir(file), dirMode); err != nil {
		return err
	}
	if target, isLink := terms.StringField(content, "link"); isLink {
		return root.Symlink(target, file)
	}
	data, err := encodeContent(file, content)
	if err != nil {
		return err
	}
	return root.WriteFile(file, data, fileMode)
}

func encodeContent(name string, content *ast.Term) ([]byte, error) {
	if text, ok := content.Value.(ast.String); ok {
		return []byte(text), nil
	}
	if content.Get(ast.InternedTerm("pages")) != nil {
		var file pdftest.File
		err := ast.As(content.Value, &file)
		return file.Bytes(), err
	}
	var texts map[string]string
	members := content.Get(ast.InternedTerm("members"))
	if members == nil || ast.As(members.Value, &texts) != nil {
		return nil, errors.New(`its content must be a string, {"link": target}, ` +
			`{"members": {path: text}} or {"pages": [{"text": text}]}`)
	}
	return archivetest.Pack(name, texts)
}

// readFiles returns the workspace in the form that writeWorkspace accepts.
func (w workspace) readFiles() (ast.Object, error) {
	files, fsys := ast.NewObject(), os.DirFS(w.root)
	return files, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Type().IsRegular():
			var content []byte
			content, err = fs.ReadFile(fsys, name)
			files.Insert(ast.StringTerm(name), ast.StringTerm(string(content)))
		case entry.Type() == fs.ModeSymlink:
			var target string
			target, err = fs.ReadLink(fsys, name)
			files.Insert(ast.StringTerm(name), ast.ObjectTerm(terms.Field("link", target)))
		}
		return err
	})
}
