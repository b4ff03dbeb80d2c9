package conftest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser"
)

// LoadData merges the JSON and YAML files at dataPaths.
// The directories between a path and a file become nested keys.
func LoadData(dataPaths []string) (ast.Object, error) {
	data, _, err := loadDataFiles(dataPaths)
	return data, err
}

// DataFile is a file that was loaded under data.
type DataFile struct {
	// OSPath is absolute, or relative to the working directory.
	OSPath string
	Text   *document.Text
}

func loadDataFiles(dataPaths []string) (ast.Object, []DataFile, error) {
	var files []DataFile
	data := ast.NewObject(terms.TermField(fileInfoRoot, buildFileInfo("", "")))
	for _, dataPath := range dataPaths {
		names, err := listFiles(dataPath, IsData)
		if err != nil {
			return nil, nil, fmt.Errorf("the data cannot be read: %w", err)
		}
		if len(names) == 0 {
			return nil, nil, fmt.Errorf("%s contains no data: no JSON or YAML file", dataPath)
		}
		for _, name := range names {
			root, text, err := readFile(name, document.Options{Format: parser.DetectFormat(name)})
			if err != nil {
				return nil, nil, err
			}
			if data, err = mergeDataFile(data, root.Term(), dataPath, name); err != nil {
				return nil, nil, err
			}
			files = append(files, DataFile{OSPath: name, Text: text})
		}
	}
	return data, files, nil
}

// IsData reports whether a file under a data path is loaded.
func IsData(name string) bool {
	return slices.Contains([]document.Format{document.JSON, document.YAML}, parser.DetectFormat(name))
}

func mergeDataFile(data ast.Object, value *ast.Term, dataPath, name string) (ast.Object, error) {
	if ast.TermValueIs[ast.Null](value) { // an empty file
		return data, nil
	}
	relative, _ := filepath.Rel(dataPath, name) // name is below dataPath
	for _, dir := range slices.Backward(strings.Split(filepath.ToSlash(filepath.Dir(relative)), "/")) {
		if dir != "." {
			value = ast.ObjectTerm(terms.TermField(dir, value))
		}
	}
	members, isObject := value.Value.(ast.Object)
	if !isObject {
		return nil, fmt.Errorf("%s: data must be an object, or be in a subdirectory, whose name becomes its key", name)
	}
	merged, isDisjoint := data.Merge(members)
	if !isDisjoint {
		return nil, fmt.Errorf("%s: an earlier file has set one of these keys under data", name)
	}
	return merged, nil
}

func readFile(name string, options document.Options) (document.Node, *document.Text, error) {
	source, err := os.ReadFile(name) //nolint:gosec // the user named this file, or its directory
	if err != nil {
		return document.Node{}, nil, err
	}
	text := document.Decode(source)
	root, err := parser.Parse(text, options, limits.Default())
	if err != nil {
		return root, nil, document.WithPath(name, err)
	}
	return root, text, nil
}
