package tester

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/report"
)

// addRegoTests adds the tests in modules. It calls compile after it has renamed the tests that share a name.
func (s *Suite) addRegoTests(modules []*ast.Module, compile func() (*rego.Program, error)) (err error) {
	var compiled *rego.Program
	nameCounts := map[string]int{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			name := rule.Head.Ref()[0].String()
			skipped := strings.HasPrefix(name, "todo_")
			if len(rule.Head.Args) > 0 || rule.Default || (!strings.HasPrefix(name, "test_") && !skipped) {
				continue
			}
			key := module.Package.Path.String() + "." + name
			nameCounts[key]++
			if nameCounts[key] > 1 { // Rego would merge them into one rule, which passes if either body does
				name = fmt.Sprintf("%s#%d", name, nameCounts[key])
				renameRule(rule, ast.Var(name))
			}
			ref := module.Package.Path.Append(ast.StringTerm(name))
			hasCases := len(rule.Head.Ref()) > 1
			s.Tests = append(s.Tests, Test{
				Name:     strings.TrimPrefix(module.Package.Path.String(), "data.") + "." + name,
				Location: fmt.Sprintf("%s:%d", rule.Location.File, rule.Location.Row), Skipped: skipped,
				run: func(ctx context.Context) Outcome {
					return Outcome{Failure: s.runRegoTest(ctx, compiled, ref, hasCases)}
				},
			})
		}
	}
	if len(modules) > 0 {
		compiled, err = compile()
	}
	return err
}

func renameRule(rule *ast.Rule, name ast.Var) {
	for ; rule != nil; rule = rule.Else {
		ref := rule.Head.Ref().Copy()
		ref[0].Value = name
		if rule.Head.Name != "" {
			rule.Head.Name = name
		}
		rule.Head.SetRef(ref)
	}
}

// runRegoTest returns the failure message of a test, or nil if it passes. The test itself sees an empty workspace.
func (s *Suite) runRegoTest(ctx context.Context, compiled *rego.Program, test ast.Ref, hasCases bool) []string {
	evaluation := compiled.Begin(ctx, s.emptyEnv, nil)
	defer evaluation.End()
	if hasCases {
		return describeFailedCases(evaluation.Explain(test, true))
	}
	result := evaluation.Run(rego.NewQuery(test))
	switch {
	case result.Err != nil:
		return strings.Split(result.Err.Error(), "\n")
	case ast.InternedTerm(true).Equal(result.Values[0]):
		return nil
	case result.Values[0] != nil:
		return []string{"the test is " + message.TruncateLong(result.Values[0].String()) + ", not true"}
	}
	// Tracing is slow, so only a test that has failed is evaluated again with a trace.
	var last lastCheck
	rerunCtx := rego.Observer{PrintOutput: io.Discard}.Attach(context.WithValue(ctx, lastCheckKey{}, &last))
	rerun := compiled.Begin(rerunCtx, s.emptyEnv, nil)
	defer rerun.End()
	_, traces := rerun.Explain(test, false)
	var failure []string
	for _, body := range traces {
		failure = append(failure, body.FailureLines...)
	}
	if len(failure) == 0 {
		return []string{"the test failed, but passed when it was run again"}
	}
	return append(failure, last...)
}

// lastCheck describes the findings of a failing test's latest check, which often explain why a rule did not fire.
type lastCheck []string

type lastCheckKey struct{}

func recordLastCheck(ctx context.Context, result *report.Report) {
	const maxFindings = 10
	last, _ := ctx.Value(lastCheckKey{}).(*lastCheck)
	if last == nil {
		return
	}
	var lines []string
	for _, finding := range result.Findings[:min(len(result.Findings), maxFindings)] {
		lines = append(lines, formatFinding(finding))
	}
	i := slices.IndexFunc(result.Gates, func(gate report.Gate) bool { return gate.Status == report.Blocked })
	if i >= 0 {
		lines = append(lines, result.Gates[i].ID+" was blocked")
	}
	*last = nil
	if len(lines) > 0 {
		*last = append(lastCheck{"the last check reported:"}, message.Indent(lines)...)
	}
}

// describeFailedCases describes the failed cases of a test[name] rule. They are absent from its value,
// so they are found in the traces.
func describeFailedCases(result rego.Result, traces []rego.BodyTrace) (failure []string) {
	if result.Err != nil {
		return strings.Split(result.Err.Error(), "\n")
	}
	anyPassed := slices.ContainsFunc(traces, func(trace rego.BodyTrace) bool { return trace.SuccessCount > 0 })
	for _, trace := range traces {
		if trace.SuccessCount == 0 && trace.Case != "" {
			failure = append(failure, "case "+message.Truncate(trace.Case))
			failure = append(failure, message.Indent(trace.FailureLines)...)
		}
	}
	if !anyPassed && len(failure) == 0 {
		failure = []string{"the test has no cases"}
		for _, trace := range traces {
			failure = append(failure, trace.FailureLines...)
		}
	}
	return append(failure, describeNonTrueCases(nil, result.Values[0])...)
}

func describeNonTrueCases(keys []*ast.Term, value *ast.Term) (failure []string) {
	if value == nil || ast.InternedTerm(true).Equal(value) {
		return nil
	}
	cases, ok := value.Value.(ast.Object)
	if !ok {
		return []string{fmt.Sprintf("case %s is %s, not true",
			message.FormatPointer(keys), message.TruncateLong(value.String()))}
	}
	cases.Foreach(func(key, inner *ast.Term) {
		failure = append(failure, describeNonTrueCases(append(keys, key), inner)...)
	})
	return failure
}

// syncBuffer collects the output of print(). It is safe for concurrent writes.
type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *syncBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}
