package mcp

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"strings"

	"github.com/rulegate/evaluate/engine"
)

// newCoreTools returns the tools that every server has.
func newCoreTools() []tool {
	return []tool{
		newSingleCommandTool("check", "Check files, and return a verdict with the file and line of each finding.",
			runCheck,
			engine.Flag{
				Name: "paths", Type: "text", Repeatable: true,
				Description: "the directories or files to check, relative to the project (default all)",
			},
			engine.Flag{Name: "pack", Type: "text", Repeatable: true, Description: "run only these packs"},
			engine.Flag{Name: "gate", Type: "text", Repeatable: true, Description: "run only these gates, as PACK/GATE"},
			engine.Flag{Name: "reference", Type: "text", Description: "a git revision for rules to compare with"},
			engine.Flag{Name: "strict", Type: "boolean", Description: "fail on warnings too"},
			newRootFlag()),
		newSingleCommandTool("explain", "Return a rule's description, source and fix.",
			runExplain,
			engine.Flag{Name: "rule", Type: "text", Required: true, Description: "a rule id, a gate, a pack or a glob"}),
		newSingleCommandTool("schema", "Return the JSON Schema of a pack's document. With no document, list them.",
			runSchema,
			engine.Flag{Name: "document", Type: "text", Description: "the document's name, as PACK.DOC"},
			engine.Flag{Name: "example", Type: "boolean", Description: "return a valid example instead of the schema"}),
	}
}

func newSingleCommandTool(name, description string, run runFunc, flags ...engine.Flag) tool {
	definition := engine.Command{Name: name, Description: description, Flags: flags}
	return tool{name: name, commands: []command{{Command: definition, run: run}}}
}

func runCheck(ctx context.Context, loc location, args engine.Request) (engine.Answer, error) {
	request := engine.CheckRequest{
		Root: args.Root, Packs: args.Flags["pack"], Gates: args.Flags["gate"],
		Reference: getFlagValue(args, "reference"), Strict: getFlagValue(args, "strict") == "true",
	}
	if loc.options.Pack != "" && len(request.Packs)+len(request.Gates) == 0 {
		request.Packs = []string{loc.options.Pack}
	}
	for _, path := range args.Flags["paths"] {
		resolved, err := loc.resolvePath(path)
		if err != nil {
			return engine.Answer{}, err
		}
		request.Paths = append(request.Paths, resolved)
	}
	if loc.hasMoved() && len(request.Paths) == 0 {
		request.Paths = []string{cmp.Or(request.Root, loc.workingDir)}
	}
	result, err := loc.engine.Check(ctx, request)
	if err != nil {
		return engine.Answer{}, err
	}
	return encodeReport(result, loc)
}

func runExplain(_ context.Context, loc location, args engine.Request) (engine.Answer, error) {
	eng, err := loc.loadEngine("")
	if err != nil {
		return engine.Answer{}, err
	}
	rules, err := eng.Rules(getFlagValue(args, "rule"))
	if err != nil {
		return engine.Answer{}, err
	}
	return encodeAnswer(map[string][]engine.Rule{"rules": rules})
}

func runSchema(_ context.Context, loc location, args engine.Request) (engine.Answer, error) {
	eng, err := loc.loadEngine("")
	if err != nil {
		return engine.Answer{}, err
	}
	name, isExample := getFlagValue(args, "document"), getFlagValue(args, "example") == "true"
	switch {
	case name == "" && isExample:
		return engine.Answer{}, errors.New("example requires a document")
	case name == "":
		documents := map[string]string{}
		for _, document := range eng.Documents() {
			if loc.options.Pack == "" || strings.HasPrefix(document.Name, loc.options.Pack+".") {
				documents[document.Name] = document.Description
			}
		}
		return encodeAnswer(map[string]map[string]string{"documents": documents})
	case isExample:
		text, err := eng.Example(name)
		if err != nil {
			return engine.Answer{}, err
		}
		return encodeAnswer(map[string]string{"example": string(text)})
	}
	documentSchema, err := eng.Schema(name)
	if err != nil {
		return engine.Answer{}, err
	}
	return encodeAnswer(documentSchema)
}

func encodeAnswer(value any) (engine.Answer, error) {
	encoded, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))
	return engine.Answer{JSON: append(encoded, '\n')}, err
}

// getFlagValue returns the value of a flag that is not repeatable, or "".
func getFlagValue(request engine.Request, flag string) string {
	return strings.Join(request.Flags[flag], "")
}
