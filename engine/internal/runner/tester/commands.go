package tester

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/command"
)

// runDecision implements testing.ask.
func runDecision(ctx context.Context, ws workspace, args []*ast.Term) (*ast.Term, error) {
	answer, _, err := ws.runCommand(ctx, pack.Ask, args)
	return answer, err
}

// runAction implements testing.do. It returns {answer, failed, files, changed}, where files is the workspace
// after the action, and changed is the set of paths that differ.
func runAction(ctx context.Context, ws workspace, args []*ast.Term) (*ast.Term, error) {
	before, err := ws.readFiles()
	if err != nil {
		return nil, err
	}
	answer, failed, err := ws.runCommand(ctx, pack.Do, args)
	if err != nil {
		return nil, err
	}
	after, err := ws.readFiles()
	if err != nil {
		return nil, err
	}
	changed := ast.NewSet()
	for _, name := range append(before.Keys(), after.Keys()...) {
		if !before.Get(name).Equal(after.Get(name)) && !command.IsProvenancePath(terms.String(name)) {
			changed.Add(name)
		}
	}
	_, hasCode := terms.StringField(answer, "error")
	_, hasMessage := terms.StringField(answer, "message")
	if hasCode && hasMessage && (changed.Len() > 0 || !failed) {
		return nil, fmt.Errorf(
			"an answer with an error and a message is a refusal, which must fail and change nothing: %s", answer)
	}
	return ast.ObjectTerm(terms.TermField("answer", answer), terms.Field("failed", failed),
		terms.TermField("files", ast.NewTerm(after)), terms.TermField("changed", ast.NewTerm(changed))), nil
}

// runCommand runs the command args[0] with the flags args[1], in the workspace's root.
func (w workspace) runCommand(
	ctx context.Context, verb pack.Verb, args []*ast.Term,
) (answer *ast.Term, failed bool, err error) {
	request := command.Request{Name: terms.String(args[0]), Root: w.root, Flags: map[string][]string{}}
	err = args[1].Value.(ast.Object).Iter(func(name, value *ast.Term) error {
		return addFlag(&request, terms.KeyText(name), value)
	})
	if err != nil {
		return nil, false, err
	}
	cmd, err := command.Find(w.Catalog, verb, request.Name)
	if err != nil {
		return nil, false, err
	}
	cmd.WorkingDir = w.root
	reply, err := cmd.Run(ctx, request)
	if err != nil {
		return nil, false, err
	}
	value, err := ast.ValueFromReader(bytes.NewReader(reply.JSON))
	return ast.NewTerm(value), reply.Failed, err
}

func addFlag(request *command.Request, name string, value *ast.Term) (err error) {
	if name == "now" {
		request.Now, err = time.Parse(time.RFC3339, terms.KeyText(value))
		return err
	}
	values := []*ast.Term{value}
	if ast.TermValueIs[*ast.Array](value) {
		values = terms.Items(value)
	}
	for _, item := range values {
		request.Flags[name] = append(request.Flags[name], strings.ReplaceAll(terms.KeyText(item), "$ROOT", request.Root))
	}
	return nil
}
