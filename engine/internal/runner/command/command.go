// Package command runs a pack's decisions, which only read, and its actions, which commit changes.
package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
	"github.com/rulegate/evaluate/engine/request"
)

// Request is the public [request.Command].
type Request = request.Command

// Answer is the public [request.Answer].
type Answer = request.Answer

// ListNames returns a verb's commands as PACK.NAME, sorted.
func ListNames(catalog *pack.Catalog, verb pack.Verb) (names []string) {
	for _, loaded := range catalog.Packs() {
		for _, name := range slices.Sorted(maps.Keys(loaded.Commands(verb))) {
			names = append(names, loaded.Name+"."+name)
		}
	}
	return names
}

// Command is a decision or an action of a pack.
type Command struct {
	pack.Command
	// WorkingDir, if set, is the directory that path flags are relative to, instead of the process's working directory.
	WorkingDir string
	// RootIsDefault is set if the workspace was found by the upward search, and not named by the caller.
	RootIsDefault bool
	// Conftest is the workspace's plain Rego, whose gates the command may evaluate. It may be nil.
	Conftest *conftest.Policy
	catalog  *pack.Catalog
	pack     *pack.Pack
	verb     pack.Verb
	name     string
}

// Find returns the command PACK.NAME.
func Find(catalog *pack.Catalog, verb pack.Verb, fullName string) (*Command, error) {
	packName, name, _ := strings.Cut(fullName, ".")
	if commandPack, err := catalog.Pack(packName); err == nil {
		if declared, ok := commandPack.Commands(verb)[name]; ok {
			return &Command{Command: declared, catalog: catalog, pack: commandPack, verb: verb, name: name}, nil
		}
	}
	if slices.Contains(ListNames(catalog, verb.Other()), fullName) {
		return nil, fmt.Errorf("%s is no %s; use \"evaluate %s %s\"", fullName, verb.Noun(), verb.Other(), fullName)
	}
	return nil, message.NewUnknownNameError(verb.Noun(), fullName, ListNames(catalog, verb))
}

// invocation is the state of one run of a command.
type invocation struct {
	*Command
	request  request.Command
	contents contentFiles
	program  *rego.Program
	history  snapshot.History
}

// Run returns the command's answer or refusal. An error means that there is neither.
func (c *Command) Run(ctx context.Context, req request.Command) (Answer, error) {
	inv := &invocation{Command: c, request: req, contents: contentFiles{stdin: req.Stdin, inline: req.Files}}
	var err error
	if inv.program, err = c.catalog.Compile(c.pack.Package(string(c.verb), c.name)); err != nil {
		return Answer{}, err
	}
	if c.verb == pack.Do && !req.DryRun {
		return inv.runAction(ctx)
	}
	return snapshot.ReadConsistently(func(lease time.Duration) (Answer, error) {
		return inv.runReadOnly(ctx, lease)
	})
}

// runReadOnly answers a decision or a dry run.
func (c *invocation) runReadOnly(ctx context.Context, lease time.Duration) (Answer, error) {
	env, err := c.openWorkspace()
	if err != nil {
		return Answer{}, err
	}
	defer env.Snapshot.Close()
	env.Snapshot.Lease = lease
	result, err := c.evaluateRound(ctx, env, firstRound)
	if err != nil {
		return Answer{}, err
	}
	if c.request.DryRun && !result.refused {
		return c.buildDryRunAnswer(result, env.Snapshot)
	}
	return result.buildAnswer()
}

func (c *invocation) openWorkspace() (builtin.Environment, error) {
	env, err := c.catalog.OpenWorkspace(cmp.Or(c.request.Root, "."))
	if err == nil {
		env.Snapshot.WorkingDir = c.WorkingDir
	}
	return env, err
}
