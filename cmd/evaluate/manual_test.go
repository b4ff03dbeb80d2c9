package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// manual PAGE TEXT runs the page's sh block that contains TEXT, after saving the files that the page lists under their names.
func manual(ts *testscript.TestScript, _ bool, args []string) {
	pagePath, err := findPage(args[0])
	ts.Check(err)
	page, err := os.ReadFile(pagePath)
	ts.Check(err)
	for _, file := range regexp.MustCompile("(?s)\n`([^`\n]+)`:\n\n```\\w+\n(.*?)```").FindAllSubmatch(page, -1) {
		name := ts.MkAbs(string(file[1]))
		ts.Check(os.MkdirAll(filepath.Dir(name), 0o750))
		ts.Check(os.WriteFile(name, file[2], 0o600))
	}
	for _, block := range shellBlock.FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[1], args[1]) {
			exits(ts, false, []string{"0", "sh", "-ec", block[1]})
			return
		}
	}
	ts.Fatalf("%s has no sh block with %q", args[0], args[1])
}

// The README's two commands are run by .ci/run, and those for contributors run this suite.
func TestEachCommandOfTheManualIsRun(t *testing.T) {
	scripts, _ := filepath.Glob(filepath.Join(repository, "testscripts", "*.txtar"))
	run := map[string][]string{}
	for _, script := range scripts {
		for _, call := range regexp.MustCompile(`(?m)^manual (\S+) (\S+)$`).FindAllStringSubmatch(read(t, script), -1) {
			run[call[1]] = append(run[call[1]], call[2])
		}
	}
	for _, page := range listPages(t) {
		if slices.Contains([]string{"README.md", "contributing.md"}, filepath.Base(page)) {
			continue
		}
		for _, block := range shellBlock.FindAllStringSubmatch(read(t, page), -1) {
			if !slices.ContainsFunc(run[filepath.Base(page)], func(text string) bool { return strings.Contains(block[1], text) }) {
				t.Errorf("no script runs this block of %s:\n%s", page, block[1])
			}
		}
	}
}
