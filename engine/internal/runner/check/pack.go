package check

import (
	"context"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// packChecker is the state of one pack's part of a check.
type packChecker struct {
	*checker
	pack    *pack.Pack
	gates   []*pack.Gate
	program *rego.Program
	// subjectEnv is the environment of the gates: the check's own, or that of a rooted subject.
	subjectEnv builtin.Environment
	// baseDir is the directory of a rooted subject.
	baseDir string
	// inputFields are added to the input of every gate.
	inputFields ast.Object
	// factFailures fail every gate, since no rule can rely on incomplete facts.
	factFailures []ruleFailure
	// factEvaluations, if set, maps a subject's term to the *rego.Evaluation of its facts, for its gates to resume.
	factEvaluations *sync.Map
}

func (c *checker) evaluatePack(ctx context.Context, active *pack.Pack, candidates []discover.Candidate) ([]outcome, error) {
	subjects, readErrors, err := discover.FindSubjects(ctx, c.Catalog, c.env, active, candidates)
	if err != nil {
		return nil, err
	}
	readErrors = slices.DeleteFunc(readErrors, func(err *document.ReadError) bool { return !c.scope.Contains(err.Path) })
	outcomes, err := c.buildReadErrorOutcomes(readErrors)
	selected, omitted := c.scope.PartitionSubjects(subjects)
	for _, subject := range omitted {
		c.omittedSubjects = append(c.omittedSubjects, coverageGap{active.Name, subject.Path})
	}
	if err != nil || len(selected) == 0 {
		return outcomes, err
	}
	if err := c.collectDiagrams(ctx, active, selected); err != nil {
		return nil, err
	}
	inputFields := ast.NewObject(terms.Field("reference", c.request.Reference))
	p := &packChecker{checker: c, pack: active, subjectEnv: c.env, inputFields: inputFields}
	appliesToAny := func(spec pack.GateSpec) bool {
		return slices.ContainsFunc(selected, func(subject discover.Subject) bool { return spec.AppliesTo(subject.Kind) })
	}
	if err := p.compileGates(appliesToAny); err != nil {
		return nil, err
	}
	if c.Catalog.DefinesRule(active, pack.FactsRule) {
		p.collectFacts(ctx, subjects)
	}
	c.progress.addTotal(len(selected))
	outcomesBySubject, err := parallel.TryMap(selected, func(subject discover.Subject) ([]outcome, error) {
		defer c.progress.incrementDone()
		gates := slices.DeleteFunc(slices.Clone(p.gates), func(gate *pack.Gate) bool { return !gate.AppliesTo(subject.Kind) })
		if active.Rooted {
			return p.evaluateRootedSubject(ctx, subject, gates)
		}
		return p.evaluateSubject(ctx, subject, gates, true)
	})
	return append(outcomes, slices.Concat(outcomesBySubject...)...), err
}

// compileGates loads and compiles the selected gates that isNeeded accepts.
func (p *packChecker) compileGates(isNeeded func(pack.GateSpec) bool) (err error) {
	specs := slices.DeleteFunc(slices.Clone(p.pack.Gates), func(spec pack.GateSpec) bool {
		return !p.selection.hasGate(p.pack.Name, spec.Name) || !isNeeded(spec)
	})
	packages := []string{p.pack.Package(pack.FactsRule[0])}
	for _, spec := range specs {
		packages = append(packages, p.pack.Packages(&spec)...)
	}
	if p.program, err = p.Catalog.Compile(packages...); err != nil {
		return err
	}
	p.gates, err = parallel.TryMap(specs, func(spec pack.GateSpec) (*pack.Gate, error) {
		return p.Catalog.LoadGate(p.pack, &spec)
	})
	return err
}
