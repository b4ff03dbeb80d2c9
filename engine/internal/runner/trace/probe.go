// Package trace reports what rules do in a check: why they fire, what they read and how long they take.
// It runs them in separate evaluations, so that it does not affect the verdict.
package trace

import (
	"context"
	"path"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/workspace/config"
)

// Probe collects the traces, reads and timings of one check. It is safe for concurrent use.
type Probe struct {
	// Traced lists the rules to explain, and Read the rules whose file reads are recorded.
	Traced, Read []*pack.Rule
	// ReadAll records the file reads of every rule.
	ReadAll bool
	// Timed measures the evaluation time of every rule.
	Timed bool

	mu       sync.Mutex
	traces   []ruleTrace
	times    map[string]timing
	subjects map[[2]string]*subjectReads
}

type timing struct {
	total time.Duration
	runs  int
}

type probeKey struct{}

// Attach returns a context in which a check reports to the probe.
func (p *Probe) Attach(ctx context.Context) context.Context {
	p.times, p.subjects = map[string]timing{}, map[[2]string]*subjectReads{}
	return context.WithValue(ctx, probeKey{}, p)
}

// ObserveGate must be called before a gate evaluates an input. It does nothing unless the context has a probe.
func ObserveGate(evaluation *rego.Evaluation, gate *pack.Gate, location document.Location) {
	session := builtin.SessionOf(evaluation)
	p, _ := session.Context.Value(probeKey{}).(*Probe)
	if p == nil {
		return
	}
	location.Path = config.NewPathFormatter(session.Snapshot.Dir).Format(location.Path)
	if p.Timed {
		p.profileGate(evaluation.Fork(), gate)
	}
	for _, rule := range filterByGate(p.Traced, gate) {
		p.traceRule(evaluation.Fork(), rule, location)
	}
	if p.ReadAll {
		p.recordReads(evaluation.Fork(), gate, location)
		return
	}
	rules := filterByGate(p.Read, gate)
	if len(rules) > 0 {
		p.recordReads(evaluation.Fork(), pack.NewGate(gate.ID, gate.Package, gate.GateSpec, rules), location)
	}
}

func filterByGate(rules []*pack.Rule, gate *pack.Gate) (gateRules []*pack.Rule) {
	for _, rule := range rules {
		if path.Dir(rule.ID) == gate.ID {
			gateRules = append(gateRules, rule)
		}
	}
	return gateRules
}

// lookUpInputField returns a field of a pack's input, or nil. Plain Rego's input is the user's document, and has no
// such fields.
func lookUpInputField(evaluation *rego.Evaluation, rule *pack.Rule, name string) *ast.Term {
	if rule.Pack == "" {
		return nil
	}
	value := evaluation.Input().Get(ast.InternedTerm(name))
	if !ast.InternedNullTerm.Equal(value) {
		return value
	}
	return nil
}
