package host

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"

	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
)

// analyzeToolInput returns the effects of the event's tool. A tool that no host lists has none.
// With an error, it still returns the effects that were found before it.
func (e *Event) analyzeToolInput(environment shell.Environment) (shell.Effects, error) {
	tool := findTool(e.Host, e.ToolName)
	switch {
	case e.ToolName == "":
		return shell.Effects{}, errors.New("the event has no tool_name")
	case tool == nil:
		return shell.Effects{}, nil
	case len(e.ToolInput) == 0:
		return shell.Effects{}, errors.New("the event has no tool_input")
	case tool.AcceptsPatch && isPatch(e.ToolInput):
		analyzer := shell.NewAnalyzer(environment, e.WorkingDir)
		analyzeCommand(analyzer, ApplyPatch, e.ToolInput)
		return analyzer.Effects, analyzer.Err
	}
	input := parseObject("tool_input", e.ToolInput)
	workingDir := paths.JoinUnlessAbsolute(e.WorkingDir, decodeMember[string](input, tool.DirField))
	analyzer := shell.NewAnalyzer(environment, workingDir)
	hasInput := false
	for _, field := range tool.Fields {
		if tool.Syntax == FilePath {
			name := decodeMember[string](input, field)
			analyzer.AddChange(shell.Write, name)
			hasInput = hasInput || name != ""
		} else if analyzeCommand(analyzer, tool.Syntax, input.lookup(field)) {
			hasInput = true
		}
	}
	switch {
	case input.err != nil:
		return shell.Effects{}, input.err
	case !hasInput:
		return shell.Effects{}, fmt.Errorf("tool_input has no %s", message.JoinOr(tool.Fields))
	}
	return analyzer.Effects, analyzer.Err
}

// isPatch reports whether value is a string in the syntax [ApplyPatch].
func isPatch(value jsontext.Value) bool {
	return value.Kind() == '"' && bytes.Contains(value, []byte("*** Begin Patch"))
}

// analyzeCommand passes value to analyzer, and reports whether it is a string or a non-empty array of strings.
func analyzeCommand(analyzer *shell.Analyzer, syntax Syntax, value jsontext.Value) bool {
	var text string
	if value.Kind() != '"' || json.Unmarshal(value, &text, lenientSyntax) != nil {
		var argv []string
		if json.Unmarshal(value, &argv, lenientSyntax) != nil || len(argv) == 0 {
			return false
		}
		analyzer.AnalyzeArgv(argv)
		return true
	}
	switch syntax {
	case PowerShell:
		analyzer.AnalyzePowerShell(text)
	case ApplyPatch:
		analyzer.AnalyzePatch(text)
	default:
		analyzer.AnalyzeScript(text)
	}
	return true
}
