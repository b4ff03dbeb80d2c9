// Package engine checks a workspace against declarative rules.
//
// An [Engine] contains the built-in packs and the caller's policies. [Engine.Check] checks
// files and returns a verdict, with the file and line of each finding. [Engine.Ask] evaluates a pack's decision.
// Neither modifies the workspace. [Engine.Do] runs a pack's action atomically.
package engine

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
)

// Engine caches compiled policies between calls, but no workspace content. It is safe for concurrent use.
type Engine struct {
	policies check.Policies
	options  Options
	// policyDigest is the digest of the policies that are reloaded. It changes when they are edited.
	policyDigest string
	// latest is the engine that [Engine.In] built most recently.
	latest atomic.Pointer[Engine]
}

// Options configure an [Engine].
type Options struct {
	// Policies adds to the built-in packs. Each is a policy root, which contains policies/NAME/pack.yaml, or else a
	// directory or file of plain Rego.
	Policies []string
	// Namespaces lists globs of the plain Rego packages to run. The default is the workspace's setting, or else main.
	Namespaces []string
	// Data lists JSON and YAML files, or directories of them, which plain Rego reads under data.
	Data []string
	// Workspace, if set, adds the policies that .evaluate.yaml in this directory names. See [Engine.In].
	Workspace string
	// Reloads makes [Engine.In], and so each call, detect changes to Policies and Data. By default they are read once.
	Reloads bool
}

// New returns an engine. If a policy is invalid, the error gives the file and line of each problem.
func New(options Options) (_ *Engine, err error) {
	defer recoverInto(&err)
	// The digest is computed before loading, so that the next call detects a concurrent edit.
	policyDigest, err := computePolicyDigest(options)
	if err != nil {
		return nil, err
	}
	sources, err := resolvePolicySources(options)
	if err != nil {
		return nil, err
	}
	policies := check.Policies{CallerPacks: sources.callerPacks}
	language := rego.NewLanguage(listBuiltins())
	language.EnablePrint = len(sources.roots)+len(sources.conftest.Policies) > 0
	if policies.Catalog, err = pack.NewCatalog(language, sources.roots...); err != nil {
		return nil, err
	}
	if len(sources.conftest.Policies) > 0 {
		if policies.Conftest, err = conftest.Load(policies.Catalog, sources.conftest); err != nil {
			return nil, err
		}
	} else if len(sources.conftest.Data)+len(sources.conftest.Namespaces) > 0 {
		return nil, errors.New("namespaces and data are for plain Rego, and no policy has any")
	}
	return &Engine{policies: policies, options: options, policyDigest: policyDigest}, nil
}

var loadBuiltInEngine = sync.OnceValues(func() (*Engine, error) { return New(Options{}) })

func listBuiltins() []builtin.Function {
	return slices.Concat(builtin.Functions(), conftest.Functions())
}

// recoverInto converts a panic, such as one in a library, to an error, so that it does not end the caller's process.
func recoverInto(err *error) {
	if recovered := recover(); recovered != nil {
		*err = fmt.Errorf("internal error: %v", recovered)
	}
}
