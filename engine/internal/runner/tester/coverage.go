package tester

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/conftest"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// Coverage records which rules and lines the tests have exercised.
type Coverage struct {
	// rules each need a test in which they fire, and a test in which they do not.
	rules []*pack.Rule

	// results is the set of each ruleResult that a test produced.
	results sync.Map
	lines   *cover.Cover
	modules map[string]*ast.Module
}

type ruleResult struct {
	rule  string
	fired bool
}

func (c *Coverage) recordResult(rule string, fired bool) {
	c.results.Store(ruleResult{rule, fired}, true)
}

// Gaps returns a line for each rule that lacks a test of either kind.
func (c *Coverage) Gaps() (gaps []string) {
	for _, rule := range c.rules {
		var missing []string
		if _, ok := c.results.Load(ruleResult{rule.ID, true}); !ok {
			missing = append(missing, "with findings")
		}
		if _, ok := c.results.Load(ruleResult{rule.ID, false}); !ok {
			missing = append(missing, "without findings")
		}
		if missing != nil {
			gaps = append(gaps, fmt.Sprintf("%s:%d: %s has no test %s",
				rule.Location.File, rule.Location.Row, rule.ID, strings.Join(missing, " or ")))
		}
	}
	return gaps
}

// enableLineCoverage makes the tests record which policy lines they evaluate, which slows them down.
func (s *Suite) enableLineCoverage() error {
	paths := slices.Clone(s.sources.Plain)
	for _, dir := range s.sources.Packs {
		paths = append(paths, dir.Name)
	}
	isPolicyFile := func(name string) bool { return !rego.IsTestFile(name) }
	modules, err := conftest.ParseModules(s.sources.Catalog.Language, paths, isPolicyFile)
	if err != nil {
		return err
	}
	s.Coverage.lines = cover.New()
	s.Coverage.modules = map[string]*ast.Module{}
	for _, module := range modules {
		s.Coverage.modules[module.Package.Location.File] = module
	}
	return nil
}

func (c *Coverage) tracer() topdown.QueryTracer {
	if c.lines == nil {
		return nil
	}
	return c.lines
}

// formatLineCoverage returns a line for each file, with its percentage and its uncovered lines.
func (c *Coverage) formatLineCoverage() (table []string) {
	if c.lines == nil {
		return nil
	}
	files := c.lines.Report(c.modules).Files
	for _, name := range slices.Sorted(maps.Keys(c.modules)) {
		var rows []string
		for _, uncovered := range files[name].NotCovered {
			rows = append(rows, strconv.Itoa(uncovered.Start.Row))
		}
		if len(rows) == 0 {
			table = append(table, "100%  "+name)
		} else {
			table = append(table, fmt.Sprintf("%3d%%  %s, uncovered lines: %s",
				int(files[name].Coverage), name, strings.Join(slices.Compact(rows), ", ")))
		}
	}
	return table
}
