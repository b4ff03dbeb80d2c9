package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/report"
)

const checkHelp = `evaluate checks a workspace against declarative rules, and reports each finding with its file and line.

Usage:
  evaluate [flags] [PATH...]       check directories or files (default ".")
  evaluate ask PACK.NAME [flags]   evaluate a pack's decision, and print the answer as JSON
  evaluate do PACK.NAME [flags]    run a pack's action atomically
  evaluate schema [PACK.DOC]       print the JSON Schema of a pack's document
  evaluate rules [GLOB...]         list the rules
  evaluate explain RULE            print a rule's description, source and fix
  evaluate new NAME --policy DIR   create a new pack from a template
  evaluate test                    run the tests of your policies
  evaluate snapshot [PATH...]      print the subjects, and the data that rules read
  evaluate hook                    handle a hook event from {host titles}
  evaluate mcp [PACK]              serve the packs' commands as MCP tools
  evaluate install HOST [PACK]     configure a project for {host names}
  evaluate version                 print the version

Every pack that finds a subject runs. The exit code is 0 if the check passes, 1 if it fails, and 2
if there is no verdict: a usage error, a policy that does not load, or nothing to check.

Examples:
  evaluate .claude/skills
  evaluate --gate skills/name --format json .
  evaluate --policy policy manifests
`

func runCheck(ctx context.Context, args []string) error {
	request := engine.CheckRequest{Stdin: os.Stdin}
	c := newCommand("evaluate", expandHostPlaceholders(checkHelp))
	c.StringArrayVar(&request.Packs, "pack", nil, "run only the pack `NAME` (repeatable)")
	c.StringArrayVar(&request.Gates, "gate", nil, "run only the gate `PACK/GATE` (repeatable)")
	c.StringArrayVar(&request.Skip, "skip", nil, "waive the rules, gates or packs that match `GLOB` (repeatable)")
	c.addPolicyFlag()
	c.addPlainRegoFlags()
	c.BoolVar(&request.Combine, "combine", false, "pass all documents to plain Rego as one input")
	c.StringVar(&request.StdinName, "stdin-filename", "",
		"use `NAME` as the file name of standard input (path -); its extension selects the parser")
	c.addRootFlag(&request)
	c.StringVar(&request.Baseline, "baseline", "", "waive the findings recorded in `FILE`")
	c.StringVar(&request.WriteBaseline, "write-baseline", "", "record the findings in `FILE` as a baseline")
	c.StringVar(&request.Reference, "reference", "",
		"let rules compare with the git revision `REV`; this does not filter files or findings")
	c.BoolVar(&request.Strict, "strict", false, "fail on warnings too")
	var inspection engine.Inspection
	c.StringArrayVar(&inspection.Trace, "trace", nil,
		"print why `RULE` did or did not fire, to standard error (repeatable)")
	c.BoolVar(&inspection.Profile, "profile", false, "print the evaluation time of each rule to standard error")
	outputArgs := c.addOutputFlags()
	if err := c.parseFlags(args); err != nil {
		return err
	}
	request.Paths = c.Args()
	outputs, err := outputArgs.pairOutputs()
	if err != nil {
		return c.newUsageError("%v", err)
	}
	if err := resolveOutputs(outputs, request.WriteBaseline); err != nil {
		return err
	}
	eng, err := c.loadEngine()
	if err != nil {
		return err
	}
	for _, output := range outputs {
		request.Diagrams = request.Diagrams || output.format == "html"
		if output.path != standardOutput {
			request.Exclude = append(request.Exclude, output.path)
		}
	}
	meter := startProgressMeter(os.Stderr)
	request.Progress = meter.update
	var diagnostics bytes.Buffer
	result, err := eng.Inspect(ctx, request, inspection, &diagnostics)
	meter.stop()
	fmt.Fprint(os.Stderr, &diagnostics)
	if err != nil {
		return err
	}
	if err := writeOutputs(result, outputs); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	if result.Verdict != report.Pass {
		return errFailed
	}
	return nil
}
