package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/rulegate/evaluate/engine"
)

const schemaHelp = `Print the JSON Schema of a document that a pack defines. With no name, list the documents.

Usage:
  evaluate schema [flags] [PACK.DOC]
`

func runSchema(args []string) error {
	c := newCommand("evaluate schema", schemaHelp)
	example := c.Bool("example", false, "print a valid example instead of the schema")
	c.addPolicyFlag()
	c.addRootFlag(&engine.CheckRequest{})
	if err := c.parseFlags(args); err != nil {
		return err
	}
	eng, err := c.loadEngine()
	switch {
	case err != nil:
		return err
	case c.NArg() > 1 || (c.NArg() == 0 && *example):
		return c.newUsageError("expected exactly one document")
	case c.NArg() == 0:
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, document := range eng.Documents() {
			fmt.Fprintf(table, "%s\t%s\n", document.Name, document.Description)
		}
		return table.Flush()
	case *example:
		text, err := eng.Example(c.Arg(0))
		if err == nil {
			_, err = os.Stdout.Write(text)
		}
		return err
	}
	schema, err := eng.Schema(c.Arg(0))
	if err != nil {
		return err
	}
	return printJSON(schema)
}
