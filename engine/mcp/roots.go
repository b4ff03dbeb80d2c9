package mcp

import (
	"context"
	"net/url"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

const (
	// rootsTimeout limits the wait for a host that declares roots and does not list them.
	rootsTimeout = 5 * time.Second
	// firstStatelessVersion is the protocol version from which a server requests input in a call's result.
	firstStatelessVersion = "2026-07-28"
	rootsInputKey         = "roots"
)

// listHostRoots returns the real paths of the host's roots, or else a result that requests them from the host.
// It asks in each call, because Claude Code sends no notification when it enters a worktree.
//
//nolint:staticcheck // roots are deprecated, but the only means by which a host reports its directory
func listHostRoots(ctx context.Context, request *sdk.CallToolRequest) (dirs []string, inputRequest *sdk.CallToolResult) {
	capabilities := request.ClientCapabilities()
	if capabilities == nil || capabilities.RootsV2 == nil {
		return nil, nil
	}
	listed, _ := request.Params.InputResponses[rootsInputKey].(*sdk.ListRootsResult)
	if request.ProtocolVersion() < firstStatelessVersion {
		ctx, cancel := context.WithTimeout(ctx, rootsTimeout)
		defer cancel()
		listed, _ = request.Session.ListRoots(ctx, nil) // after an error, the host's directory is unknown
	} else if request.Params.InputResponses == nil {
		return nil, &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{rootsInputKey: &sdk.ListRootsParams{}}}
	}
	if listed == nil {
		return nil, nil
	}
	for _, root := range listed.Roots {
		if root == nil {
			continue
		}
		uri, err := url.Parse(root.URI)
		if err == nil && uri.Scheme == "file" && paths.Exists(uri.Path) {
			dirs = append(dirs, paths.ResolveSymlinks(uri.Path))
		}
	}
	return dirs, nil
}
