package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"os"
	"strings"

	"github.com/rulegate/evaluate/engine"
)

const snapshotHelp = `Print each subject, its input document, and the builtin calls with which rules read the workspace.

Usage:
  evaluate snapshot [flags] [PATH...]
`

func runSnapshot(ctx context.Context, args []string) error {
	request := engine.CheckRequest{Stdin: os.Stdin}
	c := newCommand("evaluate snapshot", snapshotHelp)
	rule := c.String("rule", "", "print only the reads of the rules that match `GLOB`, with their values")
	c.StringArrayVar(&request.Packs, "pack", nil, "print only the pack `NAME` (repeatable)")
	c.StringArrayVar(&request.Gates, "gate", nil, "print only the gate `PACK/GATE` (repeatable)")
	c.addPolicyFlag()
	c.addPlainRegoFlags()
	c.addRootFlag(&request)
	format := c.addFormatFlag("text", "json")
	if err := c.parseFlags(args); err != nil {
		return err
	}
	request.Paths = c.Args()
	eng, err := c.loadEngine()
	if err != nil {
		return err
	}
	output, err := eng.Snapshot(ctx, request, *rule)
	if err != nil {
		return err
	}
	if *format == "text" {
		output, err = formatSnapshotText(output)
		if err != nil {
			return err
		}
	}
	_, err = os.Stdout.Write(output)
	return err
}

// formatSnapshotText converts the JSON of [engine.Engine.Snapshot] to the text format.
func formatSnapshotText(encoded []byte) ([]byte, error) {
	var snapshot struct {
		Subjects []struct {
			Pack   string           `json:"pack"`
			Path   string           `json:"path"`
			Gates  []string         `json:"gates"`
			Inputs []jsontext.Value `json:"inputs"`
			Reads  []struct {
				Call  string         `json:"call"`
				Value jsontext.Value `json:"value"`
			} `json:"reads"`
		} `json:"subjects"`
	}
	err := json.Unmarshal(encoded, &snapshot, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, subject := range snapshot.Subjects {
		lines = append(lines, subject.Path+" (pack "+subject.Pack+")", "  gates: "+strings.Join(subject.Gates, ", "))
		for _, input := range subject.Inputs {
			lines = append(lines, "  input: "+compactJSON(input))
		}
		for _, read := range subject.Reads {
			lines = append(lines, "  reads: "+read.Call)
			if read.Value != nil {
				lines = append(lines, "    "+compactJSON(read.Value))
			}
		}
	}
	return []byte(joinPrintableLines(lines)), nil
}

func compactJSON(value jsontext.Value) string {
	_ = value.Compact() // value has already been parsed
	return string(value)
}
