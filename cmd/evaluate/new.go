package main

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

const newHelp = `Create a working pack from a template: a schema, a rule and its tests. No file is overwritten.

Usage:
  evaluate new NAME --policy DIR [--extends PACK]
`

func runNew(args []string) error {
	c := newCommand("evaluate new", newHelp)
	dir := c.String("policy", "", "create the pack in the policy root `DIR`, which is created if missing")
	extends := c.String("extends", "", "add rules to the gates of `PACK`, and check its subjects")
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() != 1 || *dir == "" {
		return c.newUsageError("expected one pack name, and its directory with --policy")
	}
	createdFiles, err := engine.NewPack(*dir, c.Arg(0), *extends)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, file := range createdFiles {
		fmt.Fprintln(&text, "wrote", report.Printable(file))
	}
	quotedDir, _ := syntax.Quote(*dir, syntax.LangBash) // only a NUL cannot be quoted, and no path has one
	_, err = fmt.Printf(`%s
Next, change the rule and its tests, and run:
  evaluate test --policy %s   # the tests
  evaluate --policy %[2]s        # the check
`, &text, quotedDir)
	return err
}
