package builtin

import (
	"errors"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/ucagent"
	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// dialectFunctions returns the readers of third-party configuration formats. They return data, never findings.
func dialectFunctions() []Function {
	defaults := types.Named("defaults", AnyObject)
	return []Function{
		{
			Name: "dialect.ucagent_merge",
			Description: "Merges a UCAgent configuration file and its includes over `defaults`, and returns the document. " +
				"It also has `files`, the unmerged document of each file, and `events`, the includes, edits and keys that " +
				"failed or do not have their apparent effect.",
			Parameters: types.Args(defaults, types.Named("path", types.S)), Result: AnyObject,
			Call: mergeUCAgentFile,
		},
		{
			Name: "dialect.ucagent_layers",
			Description: "Like `dialect.ucagent_merge`, for a list of sources in increasing precedence. A source is " +
				"`{layer, path}`, `{layer, value}`, or the override `{layer, key, text}`. `options` has the `environment` " +
				"variables and the working directory, `folder`. Each of `files` has its `layer`, and `edited` has the location " +
				"and `pointer` of the last edit of each list. A value that comes from no file has the path `<LAYER>` or `<defaults>`.",
			Parameters: types.Args(
				defaults,
				types.Named("sources", AnyArray),
				types.Named("options", AnyObject),
			),
			Result: AnyObject,
			Call:   mergeUCAgentLayers,
		},
		{
			Name: "dialect.ucagent_render",
			Description: "Substitutes the `{NAME}` placeholders in a merged UCAgent configuration: first from `variables`, " +
				"then from the configuration's `template_overwrite` merged with `context`, which takes precedence.",
			Parameters: types.Args(
				types.Named("document", AnyObject), types.Named("variables", AnyObject), types.Named("context", AnyObject),
			),
			Result: AnyObject,
			Call:   renderUCAgentConfig,
		},
	}
}

func mergeUCAgentFile(session *Session, args []*ast.Term) (*ast.Term, error) {
	path := terms.String(args[1])
	merger := ucagent.NewMerger(session.Context, session.Snapshot, document.FromValue(args[0].Value), path)
	if readErr := merger.MergeFile(session.Snapshot.Resolve(path)); readErr != nil {
		return session.ReportReadError(readErr), session.Context.Err()
	}
	files := terms.ArrayOf(merger.Files, func(file document.Node) *ast.Term {
		identity := []string{"ucagent file", path, merger.Paths[file.File]}
		return session.RegisterDocument(snapshot.NewParsed(file, merger.Paths...), identity)
	})
	identity := []string{"ucagent merge", path, args[0].String()}
	return session.RegisterDocument(snapshot.NewParsed(merger.Config, merger.Paths...), identity,
		terms.TermField("files", files), terms.TermField("events", ast.ArrayTerm(merger.Events...))), nil
}

func mergeUCAgentLayers(session *Session, args []*ast.Term) (*ast.Term, error) {
	merger := ucagent.NewMerger(session.Context, session.Snapshot, document.FromValue(args[0].Value), "<defaults>")
	merger.SetOptions(document.FromValue(args[2].Value))
	var fileLayers []string // the layer of each of merger.Files
	for _, source := range terms.Items(args[1]) {
		layer, _ := terms.StringField(source, "layer")
		err := merger.MergeSource(layer, source)
		if readErr, ok := errors.AsType[*document.ReadError](err); ok {
			return session.ReportReadError(readErr), session.Context.Err()
		}
		if err != nil {
			return nil, err
		}
		for len(fileLayers) < len(merger.Files) {
			fileLayers = append(fileLayers, layer)
		}
	}
	identity := []string{"ucagent layers", args[0].String(), args[1].String(), args[2].String()}
	files := make([]*ast.Term, len(merger.Files))
	for i, file := range merger.Files {
		files[i] = session.RegisterDocument(snapshot.NewParsed(file, merger.Paths...),
			append(identity, merger.Paths[file.File]), terms.Field("layer", fileLayers[i]))
	}
	return session.RegisterDocument(snapshot.NewParsed(merger.Config, merger.Paths...), identity,
		terms.TermField("files", ast.ArrayTerm(files...)),
		terms.TermField("events", ast.ArrayTerm(merger.Events...)),
		terms.TermField("edited", ast.ArrayTerm(merger.ListEditedLists()...))), nil
}

func renderUCAgentConfig(session *Session, args []*ast.Term) (*ast.Term, error) {
	merged, err := session.LookUpDocument(args[0])
	if err != nil {
		return nil, err
	}
	variables, context := document.FromValue(args[1].Value), document.FromValue(args[2].Value)
	config, readErr := ucagent.Render(merged, variables, context, session.Snapshot.Limits)
	if readErr != nil {
		return session.ReportReadError(readErr), nil
	}
	id, _ := terms.StringField(args[0], "id")
	identity := []string{"ucagent render", id, args[1].String(), args[2].String()}
	return session.RegisterDocument(snapshot.NewParsed(config, merged.Files...), identity), nil
}
