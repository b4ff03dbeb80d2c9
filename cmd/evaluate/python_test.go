package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// pythonTools maps the name of each tool set to the modules that it needs. .ci/run installs them all.
var pythonTools = map[string]string{
	"bare":       "importlib.metadata",
	"pytest":     "pytest, pytest_cov, coverage",
	"setuptools": "build.__main__, setuptools, wheel", // any directory named build is importable as "build"
}

// findPython returns a python3 on PATH that can import the modules of a tool set.
func findPython(tools string) (string, error) {
	modules := pythonTools[tools]
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		program := filepath.Join(dir, "python3")
		if exec.Command(program, "-c", "import "+modules).Run() == nil { //nolint:noctx // a short probe
			return program, nil
		}
	}
	return "", fmt.Errorf("no python3 on PATH can import %s", modules)
}

// go test does not list skipped tests, so "make test" prints their reasons.
func TestPythonToolsAreInstalled(t *testing.T) {
	for _, tools := range slices.Sorted(maps.Keys(pythonTools)) {
		t.Run(tools, func(t *testing.T) {
			if _, err := findPython(tools); err != nil {
				t.Skipf("SKIPPED: the testscripts that need %s, since %v", tools, err)
			}
		})
	}
}

// evaluatePythonCondition implements [python:TOOLS], which is true if a Python has that tool set.
// In CI it is always true, so that a missing tool fails the script.
func evaluatePythonCondition(name string) (bool, error) {
	tools, ok := strings.CutPrefix(name, "python:")
	if !ok || pythonTools[tools] == "" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	_, err := findPython(tools)
	return err == nil || os.Getenv("REQUIRE_PYTHON_TOOLS") != "", nil
}

// selectPython implements "python TOOLS". It puts a Python with that tool set first on PATH.
// The launcher restores the user's HOME, which a version manager's shim needs.
func selectPython(ts *testscript.TestScript, _ bool, args []string) {
	program, err := findPython(args[0])
	ts.Check(err)
	binDir := ts.MkAbs("bin")
	ts.Check(os.Mkdir(binDir, 0o750))
	launcher := fmt.Sprintf("#!/bin/sh\nHOME=%q exec %q \"$@\"\n", os.Getenv("HOME"), program)
	ts.Check(os.WriteFile(filepath.Join(binDir, "python3"), []byte(launcher), 0o700)) //nolint:gosec // it must be executable
	ts.Setenv("PATH", binDir+string(filepath.ListSeparator)+ts.Getenv("PATH"))
}
