package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/rulegate/evaluate/engine/install"
)

const installHelp = `Add the hook, a pack's MCP server, its skill and its roles to a project's settings
for {host titles}.
With no PACK, add one server for all packs, and every skill.

Usage:
  evaluate install {host choices} [flags] [PACK]

Existing settings are preserved. The exit code is 0, or 2 for an error.
`

func runInstall(ctx context.Context, args []string) error {
	var request install.Request
	c := newCommand("evaluate install", expandHostPlaceholders(installHelp))
	c.BoolVar(&request.DryRun, "dry-run", false, "print the changes without applying them")
	c.BoolVar(&request.Remove, "remove", false, "remove the entries that this command added")
	c.StringVar(&request.Root, "root", ".", "use `DIR` as the project root")
	c.addPolicyFlag()
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() < 1 || c.NArg() > 2 {
		return c.newUsageError("%s", expandHostPlaceholders("expected a host ({host names}) and at most one pack"))
	}
	if err := c.makePolicyPathsAbsolute(); err != nil {
		return err
	}
	eng, err := newEngineAt(request.Root, c.options)
	if err != nil {
		return err
	}
	request.Host = c.Arg(0)
	request.Pack = c.Arg(1)
	request.Policies = c.options.Policies
	result, err := install.Run(ctx, eng, request)
	if err != nil {
		return err
	}
	_, err = fmt.Print(joinPrintableLines(formatInstallResult(request, result)))
	return err
}

func formatInstallResult(request install.Request, result install.Result) (lines []string) {
	for _, change := range result.Changes {
		lines = append(lines, change.Op+" "+change.Path)
	}
	for _, kept := range result.Kept {
		lines = append(lines, "keep   "+kept)
	}
	switch {
	case len(result.Changes) == 0:
		lines = append(lines, "Nothing to change.")
	case request.DryRun:
		lines = append(lines, "This was a dry run: nothing was changed.")
	case result.Approval != "":
		lines = append(lines, result.Approval)
	}
	if _, err := exec.LookPath("evaluate"); err != nil && !request.Remove {
		lines = append(lines, "Add evaluate to PATH. If the host cannot find it, the host allows every tool call.")
	}
	return lines
}
