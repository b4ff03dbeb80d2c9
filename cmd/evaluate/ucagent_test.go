package main

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// expectPluginError implements "invalid CODE TEXT FLAG...". It validates the plugin in Demo, and requires
// exactly one error, with the code CODE and with TEXT in its message.
func expectPluginError(ts *testscript.TestScript, _ bool, args []string) {
	exitsArgs := []string{"1", "evaluate", "do", "ucagent.validate", "--plugin", "./Demo", "--core", "core/ucagent"}
	exits(ts, false, append(exitsArgs, args[2:]...))
	var answer struct {
		Errors []struct{ Code, Message string }
	}
	ts.Check(unmarshalJSON([]byte(ts.ReadFile("stdout")), &answer))
	got := answer.Errors
	if len(got) != 1 || got[0].Code != args[0] || !strings.Contains(got[0].Message, args[1]) {
		ts.Fatalf("got %q, expected %s with %q", got, args[0], args[1])
	}
}
