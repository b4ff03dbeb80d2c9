package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
	"github.com/rulegate/evaluate/engine/internal/runner/tester"
	"github.com/rulegate/evaluate/engine/request"
)

// TestRequest says how to run the tests of policies.
// [request.Test] documents its fields.
type TestRequest = request.Test

// Test runs the Rego tests and the golden cases of the policies that options name, and writes the result
// as text. An error means that there is none: a policy or a test does not load, or there is no test.
func Test(ctx context.Context, options Options, request TestRequest, out io.Writer) (passed bool, err error) {
	defer recoverInto(&err)
	resolved, err := resolvePolicySources(options)
	switch {
	case err != nil:
		return false, err
	case len(resolved.rootPaths)+len(resolved.conftest.Policies) == 0:
		return false, errors.New("no test found: name a policy, with --policy or in .evaluate.yaml")
	case len(resolved.conftest.Data) > 0 && len(resolved.conftest.Policies) == 0:
		return false, errors.New("data is for plain Rego, and no policy has any")
	}
	sources := tester.Sources{
		Plain: resolved.conftest.Policies, Data: resolved.conftest.Data, Update: request.Update, CompileMode: rego.Checked,
	}
	for _, path := range resolved.rootPaths {
		dir := filepath.Join(path, "policies")
		sources.Packs = append(sources.Packs, tester.PolicyDir{FS: os.DirFS(dir), Name: dir})
	}
	packEngine, err := New(Options{Policies: resolved.rootPaths})
	if err != nil {
		return false, err
	}
	// Plain Rego is loaded lazily, since its unit tests may mock data that a check would require.
	loadFullEngine := sync.OnceValues(func() (*Engine, error) {
		if len(sources.Plain) == 0 {
			return packEngine, nil
		}
		return New(Options{
			Policies: slices.Concat(resolved.rootPaths, resolved.conftest.Policies), Data: resolved.conftest.Data, Namespaces: []string{"*"},
		})
	})
	isUserPack := func(loaded *pack.Pack) bool { return !loaded.IsBuiltIn() }
	tests, err := packEngine.loadTestSuite(sources, loadFullEngine, isUserPack)
	if err != nil {
		return false, err
	}
	defer tests.Close()
	return tests.RunAll(ctx, request, out)
}

// loadTestSuite loads tests that run on the result of loadEngine, and that must cover the rules of the packs that
// needsCoverage accepts.
func (e *Engine) loadTestSuite(
	sources tester.Sources, loadEngine func() (*Engine, error), needsCoverage func(*pack.Pack) bool,
) (*tester.Suite, error) {
	sources.Catalog = e.policies.Catalog
	sources.Functions = listBuiltins()
	sources.LoadPolicies = func(root string) (check.Policies, error) {
		loaded, err := loadEngine()
		if err == nil {
			loaded, err = loaded.In(root)
		}
		if err != nil {
			return check.Policies{}, err
		}
		return loaded.policies, nil
	}
	rules, err := sources.Catalog.ListRules(needsCoverage)
	if err != nil {
		return nil, err
	}
	return tester.Load(sources, rules)
}
