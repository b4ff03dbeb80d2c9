package engine

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/tester"
	"github.com/rulegate/evaluate/library"
	"github.com/rulegate/evaluate/policies"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Start-up skips the validation of the built-in packs, so this test performs it, in strict mode.
func TestBuiltInPacksLoadStrictly(t *testing.T) {
	catalog := must(New(Options{})).policies.Catalog
	for _, builtIn := range catalog.Packs() {
		if err := catalog.Validate(builtIn, rego.Strict); err != nil {
			t.Error(err)
		}
	}
	for _, files := range []struct {
		dir              fs.FS
		glob, definition string
	}{{policies.FS, "*/pack.yaml", "core.#Pack"}, {library.FS, "*/sources.yaml", "core.#Sources"}} {
		for _, name := range must(fs.Glob(files.dir, files.glob)) {
			text := document.Decode(must(fs.ReadFile(files.dir, name)))
			if _, err := catalog.Schemas.ParseValid(files.definition, name, text); err != nil {
				t.Error(err)
			}
		}
	}
}

// TestPolicies runs every test_ rule in policies/, and then requires that each
// rule of each pack fired in one test and did not fire in another.
func TestPolicies(t *testing.T) {
	builtIn := must(New(Options{}))
	sources := tester.Sources{Packs: []tester.PolicyDir{{FS: policies.FS, Name: "policies"}}, CompileMode: rego.Strict}
	tests, err := builtIn.loadTestSuite(sources, func() (*Engine, error) { return builtIn, nil }, (*pack.Pack).IsBuiltIn)
	if err != nil {
		t.Fatal(err)
	}
	startedCount := 0
	t.Cleanup(func() {
		tests.Close()
		gaps := tests.Coverage.Gaps()
		if startedCount == len(tests.Tests) && len(gaps) > 0 {
			t.Error(strings.Join(gaps, "\n"))
		}
	})
	for _, test := range tests.Tests {
		t.Run(strings.Replace(test.Name, ".test_", "/test_", 1), func(t *testing.T) {
			startedCount++
			if test.Skipped {
				t.Fatal("a built-in pack has no todo_ test")
			}
			t.Parallel()
			outcome := tests.Run(t.Context(), test)
			if len(outcome.Failure) > 0 {
				t.Errorf("%s\n%s%s", test.Location, outcome.Printed, strings.Join(outcome.Failure, "\n"))
			}
		})
	}
}
