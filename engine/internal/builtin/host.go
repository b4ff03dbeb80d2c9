package builtin

import (
	"io/fs"
	"os"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/analysis/shell"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func hostFunctions() []Function {
	return []Function{{
		Name: "host.call",
		Description: "Converts the event that an agent host sends before a tool call to a guard's input, " +
			"`{writes, commands, role, subagent, mcp}`. Returns `{error}` if the event is invalid. " +
			"The event's `cwd` is relative to the workspace.",
		Parameters: types.Args(types.Named("event", types.A)), Result: AnyObject,
		Call: parseHostCall,
	}}
}

func parseHostCall(session *Session, args []*ast.Term) (*ast.Term, error) {
	text, err := terms.EncodeJSON(args[0].Value)
	if err != nil {
		return nil, err
	}
	root := session.Snapshot.Dir
	event, err := host.ParseEvent(string(text), root)
	if err != nil {
		return buildErrorObject(err), nil
	}
	call, err := event.ParseCall(newConfinedShellEnvironment(root))
	if err != nil {
		return buildErrorObject(err), nil
	}
	return ast.ObjectTerm(BuildGuardInput(call, root)...), nil
}

// newConfinedShellEnvironment returns an environment that has no variables and can list only directories within root.
func newConfinedShellEnvironment(root string) shell.Environment {
	return shell.Environment{ReadDir: func(dir string) ([]fs.DirEntry, error) {
		if !paths.IsWithin(paths.ResolveSymlinks(dir), root) {
			return nil, fs.ErrPermission
		}
		return os.ReadDir(dir)
	}}
}

// BuildGuardInput returns the fields of a guard's input. subjectDir is the subject's absolute path.
func BuildGuardInput(call host.Call, subjectDir string) [][2]*ast.Term {
	var writes []*ast.Term
	for _, write := range call.Writes {
		if name, inside := paths.Relative(subjectDir, write.Path); inside {
			fields := [][2]*ast.Term{terms.Field("path", name), terms.Field("op", string(write.Op))}
			if write.Intent != write.Op {
				fields = append(fields, terms.Field("intent", string(write.Intent)))
			}
			writes = append(writes, ast.ObjectTerm(fields...))
		}
	}
	commands := terms.ArrayOf(call.Commands, func(command host.Command) *ast.Term {
		action := ""
		if command.Verb == "do" {
			action = command.Name
		}
		return ast.ObjectTerm(terms.TermField("argv", terms.ArrayOf(command.Argv, ast.StringTerm)),
			terms.Field("program", command.Program), terms.Field("script", command.Script), terms.Field("action", action))
	})
	return [][2]*ast.Term{
		terms.TermField("writes", ast.ArrayTerm(writes...)), terms.TermField("commands", commands),
		terms.Field("role", call.Role), terms.Field("subagent", call.Subagent), terms.Field("mcp", call.MCP),
	}
}
