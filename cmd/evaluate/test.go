package main

import (
	"context"
	"os"

	"github.com/rulegate/evaluate/engine"
)

const testHelp = `Run the tests of your policies: the test_ rules in NAME_test.rego, and the golden cases in NAME.txtar.

Usage:
  evaluate test [flags]

The policies come from --policy and .evaluate.yaml. The exit code is 0 if all tests pass, 1 if one
fails, and 2 if a policy does not load or there is no test.
`

func runTest(ctx context.Context, args []string) error {
	var request engine.TestRequest
	c := newCommand("evaluate test", testHelp)
	c.addPolicyFlag()
	c.addDataFlag()
	c.addRootFlag(&engine.CheckRequest{})
	c.StringVar(&request.Run, "run", "", "run only the tests whose name matches `REGEX`")
	c.BoolVar(&request.Update, "update", false, "replace the expected result of each golden case with the actual one")
	c.BoolVar(&request.Coverage, "coverage", false,
		"print uncovered lines, and the rules that lack a test with findings or a test without")
	c.BoolVar(&request.Strict, "strict", false, "fail if a rule lacks either kind of test")
	c.BoolVarP(&request.Verbose, "verbose", "v", false, "also list the tests that pass")
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() > 0 {
		return c.newUsageError("unexpected argument: select policies with --policy, and tests with --run")
	}
	workspace, err := c.findWorkspace()
	if err != nil {
		return err
	}
	c.options.Workspace = workspace
	// An interrupted test terminates its child processes and removes its directory before it exits.
	passed, err := engine.Test(cancelOnInterrupt(ctx), c.options, request, os.Stdout)
	if err == nil && !passed {
		return errFailed
	}
	return err
}
