package main

import (
	"errors"
	"os"
	"os/exec"
	"testing"
)

// findTypesettingTools returns an error that names each program of mathmod.build-paper that is not on PATH.
func findTypesettingTools() error {
	_, pandocErr := exec.LookPath("pandoc")
	_, officeErr := exec.LookPath("soffice")
	return errors.Join(pandocErr, officeErr)
}

// evaluateCondition implements [typesetting], which is true if pandoc and LibreOffice are installed, and
// [python:TOOLS]. In CI both are always true, so that a missing tool fails the script.
func evaluateCondition(name string) (bool, error) {
	if name != "typesetting" {
		return evaluatePythonCondition(name)
	}
	return findTypesettingTools() == nil || os.Getenv("REQUIRE_TYPESETTING") != "", nil
}

// go test does not list skipped tests, so "make test" prints their reasons.
func TestTypesettingToolsAreInstalled(t *testing.T) {
	if err := findTypesettingTools(); err != nil {
		t.Skipf("SKIPPED: the testscripts that build a paper with pandoc and LibreOffice, since %q", err)
	}
}
