// Package tester runs the tests of policies: Rego's test_ rules, and golden cases in txtar files.
package tester

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
)

// Sources specifies the locations of the tests, and the policies that they test.
type Sources struct {
	Catalog *pack.Catalog
	// Functions are the builtins of the catalog's language.
	Functions []builtin.Function
	// Packs contains the policies directory of each root. Plain and Data are the paths of plain Rego and its data.
	Packs       []PolicyDir
	Plain, Data []string
	CompileMode rego.CompileMode
	// LoadPolicies returns the policies that apply in a test's workspace.
	LoadPolicies func(root string) (check.Policies, error)
	// Update replaces the expected result of each golden case with the actual one.
	Update bool
}

// PolicyDir is a directory of policies. Name is its path in messages.
type PolicyDir struct {
	fs.FS
	Name string
}

// Suite contains the loaded tests. They can run concurrently.
type Suite struct {
	Tests    []Test
	Coverage Coverage
	sources  Sources
	// emptyEnv is an empty workspace, for the builtins that a test calls directly.
	emptyEnv builtin.Environment
}

// Test is one test_ rule, or one golden case.
type Test struct {
	// Name is PACKAGE.RULE, or the path of a golden case.
	Name string
	// Location is FILE:LINE for a test_ rule.
	Location string
	// Skipped is set for a rule whose name starts with todo_.
	Skipped bool
	run     func(ctx context.Context) Outcome
}

// Outcome is the result of one test.
type Outcome struct {
	// Failure contains the lines of the failure message. It is empty if the test passed.
	Failure []string
	// Printed is the output of print().
	Printed string
	// Updated is set for a golden case that has been rewritten.
	Updated bool
}

// Load finds and compiles the tests. Coverage is measured over rules. The caller closes the suite.
func Load(sources Sources, rules []*pack.Rule) (*Suite, error) {
	s := &Suite{sources: sources, Coverage: Coverage{rules: rules}}
	language := rego.NewLanguage(slices.Concat(sources.Functions, conftest.TestFunctions(), s.newTestingBuiltins()))
	language.EnablePrint = true
	for _, load := range []func(*rego.Language) error{s.loadPackTests, s.loadPlainTests} {
		if err := load(language); err != nil {
			return nil, err
		}
	}
	if err := s.loadGoldenTests(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", tempDirPrefix)
	if err != nil {
		return nil, err
	}
	s.emptyEnv, err = sources.Catalog.OpenWorkspace(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return s, nil
}

// Close removes the suite's temporary directory.
func (s *Suite) Close() {
	s.emptyEnv.Snapshot.Close()
	_ = os.Remove(s.emptyEnv.Snapshot.Dir)
}

func (s *Suite) loadPackTests(language *rego.Language) error {
	var modules []*ast.Module
	for _, dir := range s.sources.Packs {
		names, err := dir.findFiles(rego.IsTestFile)
		if err != nil {
			return err
		}
		parsed, err := parallel.TryMap(names, func(name string) (*ast.Module, error) {
			source, err := fs.ReadFile(dir, name)
			if err != nil {
				return nil, err
			}
			return language.Parse(path.Join(dir.Name, name), source)
		})
		if err != nil {
			return err
		}
		modules = append(modules, parsed...)
	}
	return s.addRegoTests(modules, func() (*rego.Program, error) {
		return s.sources.Catalog.CompileWithTests(language, modules, s.sources.CompileMode)
	})
}

func (s *Suite) loadPlainTests(language *rego.Language) error {
	modules, err := conftest.ParseModules(language, s.sources.Plain, func(string) bool { return true })
	if err != nil {
		return err
	}
	return s.addRegoTests(modules, func() (*rego.Program, error) {
		data, err := conftest.LoadData(s.sources.Data)
		if err != nil {
			return nil, err
		}
		return language.Compile(modules, data, s.sources.CompileMode)
	})
}

func (d PolicyDir) findFiles(include func(name string) bool) (names []string, err error) {
	err = fs.WalkDir(d, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && include(name) && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// Run runs a test that is not skipped.
func (s *Suite) Run(ctx context.Context, test Test) Outcome {
	var printed syncBuffer
	outcome := test.run(rego.Observer{PrintOutput: &printed, Tracer: s.Coverage.tracer()}.Attach(ctx))
	outcome.Printed = printed.text.String()
	return outcome
}
