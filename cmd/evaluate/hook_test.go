package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// printHookEvent implements "event TOOL KEY=VALUE...". It prints a PreToolUse event of Claude Code,
// which a script passes on with "stdin stdout".
func printHookEvent(ts *testscript.TestScript, _ bool, args []string) {
	input := map[string]string{}
	for _, pair := range args[1:] {
		key, value, _ := strings.Cut(pair, "=")
		input[key] = value
	}
	ts.Check(json.MarshalEncode(jsontext.NewEncoder(ts.Stdout()), map[string]any{
		"session_id": "s", "cwd": ts.MkAbs("."), "permission_mode": "default", "hook_event_name": "PreToolUse",
		"tool_name": args[0], "tool_input": input, "tool_use_id": "u",
	}, json.Deterministic(true)))
}
