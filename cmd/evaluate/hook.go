package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/rulegate/evaluate/engine"
)

const hookHelp = `Handle one hook event from {host titles}, read from standard input.

Usage:
  evaluate hook [flags]

Before a tool call, it denies the call if a pack's guard does. At a Stop event, it blocks the stop
and lists the remaining errors. Otherwise it prints nothing.
The exit code is 0, or 2 for a usage error, which the host treats as a denial.
`

func runHook(ctx context.Context, args []string) error {
	reply, err := handleHookEvent(ctx, args)
	if err == nil {
		_, err = os.Stdout.Write(reply)
		return err
	}
	if errors.Is(err, pflag.ErrHelp) || isTerminal(os.Stdin) {
		return err
	}
	// Exit code 2 also blocks a stop. If the host's settings have a usage error, blocking again would loop forever.
	if isRepeatedStop(os.Stdin) {
		return nil
	}
	return err
}

// isRepeatedStop reports whether input contains a Stop event that follows a blocked stop.
func isRepeatedStop(input io.Reader) bool {
	var event struct {
		StopHookActive bool `json:"stop_hook_active"`
	}
	decoder := jsontext.NewDecoder(input, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return json.UnmarshalDecode(decoder, &event) == nil && event.StopHookActive
}

func handleHookEvent(ctx context.Context, args []string) ([]byte, error) {
	request := engine.HookRequest{Event: os.Stdin}
	c := newCommand("evaluate hook", expandHostPlaceholders(hookHelp))
	c.StringVar(&request.Host, "host", "",
		expandHostPlaceholders("reply in the format of `HOST`: {host names} (default: detected from the event)"))
	c.StringVar(&request.Role, "role", "", "pass `ROLE` to the guards as the agent's role (default: the event's agent_type)")
	c.StringArrayVar(&request.Packs, "pack", nil, "guard and check only the pack `NAME` (repeatable)")
	c.BoolVar(&request.MCP, "mcp", false, "tell the guards that the agent has the packs' actions as MCP tools")
	c.addPolicyFlag()
	if err := c.parseFlags(args); err != nil {
		return nil, err
	}
	if c.NArg() > 0 {
		return nil, c.newUsageError("unexpected argument: the event is read from standard input")
	}
	return engine.RunHook(ctx, c.options, request)
}
