package hook

import (
	"cmp"
	"context"
	"slices"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// callFacts is the input of the package core.guard_call.
type callFacts struct {
	Writes   []writeFact   `json:"writes,omitempty"`
	Commands []commandFact `json:"commands,omitempty"`
	Denials  []denial      `json:"denials,omitempty"`
	Failures []failure     `json:"failures,omitempty"`
	// CanAsk is set if the host can prompt the user.
	CanAsk bool `json:"can_ask"`
}

// failure is an error that prevented the evaluation of a call. Pack and Directory are set if a guard caused it.
type failure struct {
	Message   string `json:"message"`
	Pack      string `json:"pack,omitempty"`
	Directory string `json:"directory,omitempty"`
}

// replyToCall returns nil if there is no objection to the tool call. Without any fact, it compiles no Rego.
// eventErr is the error from reading the event, if any.
func replyToCall(ctx context.Context, workspaces []*workspace, eventErr error) ([]byte, error) {
	facts, err := runWithDeadline(ctx, func() (callFacts, error) { return findCallFacts(ctx, workspaces, eventErr), nil })
	if err != nil {
		facts.Failures = []failure{{Message: err.Error()}}
	}
	if len(facts.Writes)+len(facts.Commands)+len(facts.Denials)+len(facts.Failures) == 0 {
		return nil, nil
	}
	primary := workspaces[0]
	facts.CanAsk = primary.event.Host.CanAsk
	return buildReply(primary, "guard_call", facts)
}

func findCallFacts(ctx context.Context, workspaces []*workspace, parseErr error) (facts callFacts) {
	primary := workspaces[0]
	var call host.Call
	if parseErr == nil {
		call, parseErr = primary.event.ParseCall(newShellEnvironment(ctx))
	}
	if parseErr == nil && len(call.Writes)+len(call.Commands) == 0 {
		return facts
	}
	call.MCP = primary.request.MCP
	call.Role = cmp.Or(primary.request.Role, call.Role)
	for _, w := range workspaces[1:] {
		primary.BrokenPaths = append(primary.BrokenPaths, w.BrokenPaths...)
	}
	facts.Writes = primary.findWriteFacts(call.Writes)
	affectedPaths := listAffectedPaths(call, primary.event.WorkingDir)
	type guardKey struct{ packName, dir string }
	evaluated := map[guardKey]bool{}
	for _, w := range workspaces {
		facts.Commands = append(facts.Commands, w.findCommandFacts(call.Commands)...)
		for _, c := range w.findCandidates(affectedPaths...) {
			key := guardKey{c.pack.Name, c.dir}
			if !evaluated[key] {
				evaluated[key] = true
				w.addGuardFacts(ctx, &facts, c, call, parseErr)
			}
		}
	}
	facts.Denials = slices.Compact(facts.Denials)
	facts.Failures = slices.Compact(facts.Failures)
	return facts
}

// listAffectedPaths returns the resolved paths of the directories in which call runs, and of the files that it changes.
func listAffectedPaths(call host.Call, workingDir string) (affectedPaths []string) {
	dirs := []string{workingDir}
	for _, command := range call.Commands {
		dirs = append(dirs, command.Dir)
	}
	for _, dir := range slices.Compact(dirs) {
		affectedPaths = append(affectedPaths, paths.ResolveSymlinks(dir))
	}
	for _, write := range call.Writes {
		affectedPaths = append(affectedPaths, write.Path)
	}
	return affectedPaths
}
