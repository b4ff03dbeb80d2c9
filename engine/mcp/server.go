// Package mcp serves an engine's checks, decisions and actions to an agent, over the Model Context Protocol.
package mcp

import (
	"cmp"
	"context"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// Options configure [Serve].
type Options struct {
	// Pack is the pack to serve, and the name of the server. If it is empty, all packs are served,
	// and each tool's name is prefixed with its pack's name.
	Pack string
	// Version is the version that the server reports to clients.
	Version string
	// FindsProjects makes a command without a root run in its pack's nearest project, as on the
	// command line, even above the current directory, and makes the server follow the host's root.
	// By default a command runs in the current directory.
	FindsProjects bool
}

const instructions = `These tools are the commands of evaluate, and return the same JSON. ` +
	`Where an answer or a skill gives a command line, call the tool whose description has that command, ` +
	`with each --flag-name as the argument flag_name. Pass a file's content instead of its path. ` +
	`"evaluate --gate GATE" is the tool check, and "evaluate schema" the tool schema. ` +
	`A refusal has "error" and "message", and changes nothing. ` +
	`The server does not see your shell's directory: after a cd into another project or a git worktree, pass it as root.`

// Serve runs an MCP server for the current directory, with one JSON-RPC message per line. It returns
// after in has ended or ctx is cancelled, and every process that a call started has exited.
func Serve(ctx context.Context, eng *engine.Engine, options Options, in io.Reader, out io.Writer) error {
	packs, err := eng.Packs(options.Pack)
	if err != nil {
		return err
	}
	serverDir, err := paths.RealPath(".")
	if err != nil {
		return err
	}
	calls := &callHandler{locator: locator{engine: eng, options: options, serverDir: serverDir}}
	serverInstructions := instructions
	tools := append(newCoreTools(), calls.pager.newTool())
	if options.Pack != "" {
		serverInstructions = packs[0].Description + " " + serverInstructions
	}
	for _, pack := range packs {
		prefix := ""
		if options.Pack == "" {
			prefix = toSnakeCase(pack.Name) + "_"
		}
		if tools, err = addPackTools(tools, eng, pack, prefix); err != nil {
			return err
		}
	}
	server := sdk.NewServer(
		&sdk.Implementation{Name: cmp.Or(options.Pack, "evaluate"), Version: options.Version},
		&sdk.ServerOptions{
			Instructions: serverInstructions,
			Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		},
	)
	for _, t := range tools {
		handler := func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return calls.handleCall(ctx, t, request), nil
		}
		server.AddTool(t.buildDefinition(), handler)
	}
	err = server.Run(ctx, newConnection(in, out, ctx.Done()))
	if ctx.Err() == nil {
		return err
	}
	return nil // cancellation is a normal shutdown
}

// callHandler contains the state that a server's calls share.
type callHandler struct {
	locator locator
	pager   pager
}

// handleCall returns the JSON that the command line prints, or the error message for which it exits with 2.
func (h *callHandler) handleCall(ctx context.Context, t tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	var hostRoots []string
	if h.locator.options.FindsProjects {
		var inputRequest *sdk.CallToolResult
		hostRoots, inputRequest = listHostRoots(ctx, request)
		if inputRequest != nil {
			return inputRequest
		}
	}
	stopProgress := startProgress(ctx, request)
	defer stopProgress()
	answer, err := h.runTool(ctx, t, hostRoots, request.Params.Arguments)
	if err != nil {
		result := &sdk.CallToolResult{}
		result.SetError(err)
		return result
	}
	return &sdk.CallToolResult{
		Content:           []sdk.Content{&sdk.TextContent{Text: string(answer.JSON)}},
		StructuredContent: answer.JSON,
		IsError:           answer.Failed,
	}
}

func (h *callHandler) runTool(ctx context.Context, t tool, hostRoots []string, args []byte) (engine.Answer, error) {
	loc, err := h.locator.locate(ctx, hostRoots)
	if err != nil {
		return engine.Answer{}, err
	}
	answer, err := t.call(ctx, loc, args)
	if err != nil {
		return engine.Answer{}, err
	}
	answer.JSON, err = h.pager.limitResult(answer.JSON)
	return answer, err
}

func toSnakeCase(name string) string { return strings.ReplaceAll(name, "-", "_") }
