package main

import (
	"cmp"
	"context"
	"os"

	"github.com/rulegate/evaluate/engine/mcp"
)

const mcpHelp = `Run an MCP server on standard input and output. Its tools are a pack's decisions and actions, and
check, explain and schema. With no PACK, serve all packs.

Usage:
  evaluate mcp [flags] [PACK]

The host starts this command. "evaluate install" adds it to the host's settings.
`

func runMCP(ctx context.Context, args []string) error {
	c := newCommand("evaluate mcp", mcpHelp)
	root := c.String("root", "", projectRootUsage)
	c.addPolicyFlag()
	if err := c.parseFlags(args); err != nil {
		return err
	}
	if c.NArg() > 1 {
		return c.newUsageError("expected at most one pack")
	}
	if err := c.makePolicyPathsAbsolute(); err != nil {
		return err
	}
	c.options.Reloads = true
	eng, err := newEngineAt(cmp.Or(*root, "."), c.options)
	if err != nil {
		return err
	}
	options := mcp.Options{Pack: c.Arg(0), Version: readBuildInfo().Main.Version, FindsProjects: *root == ""}
	if options.FindsProjects {
		*root, err = eng.FindServerRoot(".", options.Pack)
		if err != nil {
			return err
		}
	}
	// Paths in arguments and answers are then relative to the project.
	if err := os.Chdir(*root); err != nil {
		return err
	}
	return mcp.Serve(cancelOnInterrupt(ctx), eng, options, os.Stdin, os.Stdout)
}
