package main

import (
	"encoding/json/jsontext"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// runSuggestedCommand implements "follow [FILE KEY...] [NAME=VALUE...]". It runs the "command" of the last answer,
// or the command at those keys and indexes of a JSON file. Each VALUE replaces <NAME>, which the command must contain.
func runSuggestedCommand(ts *testscript.TestScript, expectFailure bool, args []string) {
	var keys, substitutions []string
	for _, arg := range args {
		if strings.Contains(arg, "=") {
			substitutions = append(substitutions, arg)
		} else {
			keys = append(keys, arg)
		}
	}
	if len(keys) == 0 {
		keys = []string{"stdout", "command"}
	}
	command := lookupJSONString(ts, jsontext.Value(ts.ReadFile(keys[0])), keys[1:])
	for _, substitution := range substitutions {
		name, value, _ := strings.Cut(substitution, "=")
		if !strings.Contains(command, "<"+name+">") {
			ts.Fatalf("%q has no <%s>", command, name)
		}
		command = strings.ReplaceAll(command, "<"+name+">", value)
	}
	ts.Logf("%s", command)
	exitCode := "0"
	if expectFailure {
		exitCode = "1"
	}
	exits(ts, false, []string{exitCode, "sh", "-c", command})
}

func lookupJSONString(ts *testscript.TestScript, value jsontext.Value, keys []string) (text string) {
	for _, key := range keys {
		if index, err := strconv.Atoi(key); err == nil {
			var items []jsontext.Value
			ts.Check(unmarshalJSON(value, &items))
			value = items[index]
		} else {
			var fields map[string]jsontext.Value
			ts.Check(unmarshalJSON(value, &fields))
			value = fields[key]
		}
	}
	ts.Check(unmarshalJSON(value, &text))
	return text
}
