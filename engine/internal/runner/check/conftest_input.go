package check

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// stdinPath is the path argument for standard input.
const stdinPath = "-"

// inputFile contains the conftest inputs of one file, or the error of reading it.
type inputFile struct {
	// subject is the file's real path, and displayPath its path through the user's argument.
	subject, displayPath string
	text                 *document.Text
	inputs               []document.Node
	readErr              *document.ReadError
}

// listConftestInputs returns the set of paths that the conftest gates check, with only one path for each real file.
func (c *checker) listConftestInputs() map[string]bool {
	if len(c.selection.conftestGates) == 0 {
		return nil
	}
	entries := c.scope.Tree.Entries
	isInput, isSeen := make(map[string]bool, len(entries)), make(map[string]bool, len(entries))
	isSeen[config.FileName] = !c.scope.IsRoot(config.FileName) // the settings are an input only as an argument
	for _, entry := range entries {
		if entry.Kind != snapshot.Directory && !isSeen[entry.Real] && parser.IsData(parser.DetectFormat(entry.Path)) {
			isInput[entry.Path] = true
			isSeen[entry.Real] = true
		}
	}
	return isInput
}

func (c *checker) readInputFile(entry snapshot.Entry) inputFile {
	format := parser.DetectFormat(entry.Path)
	text, err := c.snap.ReadTextUncached(entry, format)
	return c.parseInputFile(inputFile{subject: entry.Real, displayPath: entry.Path, text: text}, format, err)
}

// readStdin adds standard input to the snapshot, so it must be called before other goroutines use that.
func (c *checker) readStdin() (*inputFile, error) {
	displayPath, format := stdinPath, document.YAML
	if c.request.StdinName != "" {
		displayPath, format = c.request.StdinName, parser.DetectFormat(c.request.StdinName)
	}
	if len(c.selection.conftestGates) == 0 || !parser.IsData(format) || c.request.Stdin == nil {
		return nil, errors.New("standard input can only be YAML, JSON or TOML for plain Rego to check")
	}
	subject, _ := c.snap.ResolveUserPath(displayPath)
	content, err := c.snap.ReadExternalFile(func() (io.ReadCloser, error) { return io.NopCloser(c.request.Stdin), nil })
	c.snap.AddExternalFile(subject, content, err)
	text, err := c.snap.ReadText(subject, format)
	file := c.parseInputFile(inputFile{subject: subject, displayPath: displayPath, text: text}, format, err)
	if err == nil && file.isEmpty() {
		return nil, fmt.Errorf("%w: standard input contains no document; the command before the pipe may have failed",
			ErrNothingToCheck)
	}
	return &file, nil
}

// isEmpty reports whether a file is blank, or parses and has no input but null.
func (f *inputFile) isEmpty() bool {
	hasValue := slices.ContainsFunc(f.inputs, func(input document.Node) bool { return input.Kind != document.Null })
	return strings.TrimSpace(f.text.Content) == "" || (f.readErr == nil && !hasValue)
}

// parseInputFile returns file with its inputs, or with its error. err is the error of reading file.text.
func (c *checker) parseInputFile(file inputFile, format document.Format, err error) inputFile {
	var root document.Node
	if err == nil {
		root, err = parser.Parse(file.text, conftest.ParseOptions(format), c.snap.Limits)
	}
	if err != nil {
		file.readErr = document.WithPath(file.subject, err)
	} else {
		file.inputs = conftest.SplitInputs(root, format)
	}
	return file
}
