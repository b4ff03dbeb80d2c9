package mcp

import (
	"encoding/json/jsontext"
	"os"
	"slices"

	"github.com/rulegate/evaluate/engine"
)

// runEnvironment describes the environment that an action's programs inherit from the server.
type runEnvironment struct {
	Note string `json:"note"`
	// Variables has null for a variable that is not set.
	Variables map[string]*string `json:"variables"`
}

const environmentNote = "Programs run in the MCP server's environment. It lacks what your shell has exported or " +
	"activated, and the host may have removed other variables. If a program behaves differently in your shell, " +
	"compare these, and ask the user to set the difference in the server's env."

// addRunEnvironment adds the member mcp_environment to answer. It shows only variables that select a program or
// its libraries, since any other could contain a secret.
func addRunEnvironment(answer engine.Answer) (engine.Answer, error) {
	environment := runEnvironment{Note: environmentNote, Variables: map[string]*string{}}
	for _, name := range []string{"PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "LD_LIBRARY_PATH", "LANG"} {
		environment.Variables[name] = nil
		value, isSet := os.LookupEnv(name)
		if isSet {
			environment.Variables[name] = &value
		}
	}
	encoded, err := encodeAnswer(environment)
	if err != nil {
		return answer, err
	}
	added := member{name: `"mcp_environment"`, value: encoded.JSON}
	members := slices.DeleteFunc(splitMembers(answer.JSON), func(m member) bool { return m.name == added.name })
	answer.JSON, err = jsontext.AppendFormat(nil, joinMembers('{', append(members, added)),
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsontext.PreserveRawStrings(true))
	return answer, err
}
