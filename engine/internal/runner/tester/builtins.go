package tester

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
	"github.com/rulegate/evaluate/engine/report"
)

// testingFunc implements a testing builtin. ws has the files of the builtin's last argument.
type testingFunc func(ctx context.Context, ws workspace, args []*ast.Term) (*ast.Term, error)

// newTestingBuiltins returns the testing.* builtins, which run the whole engine on a temporary workspace.
func (s *Suite) newTestingBuiltins() []builtin.Function {
	rule := types.Named("rule", types.S)
	flags := types.Named("flags", builtin.AnyObject)
	newRuleBuiltin := func(name string, isolateGate bool, toTerm func(report.Finding) *ast.Term) builtin.Function {
		call := func(ctx context.Context, ws workspace, args []*ast.Term) (*ast.Term, error) {
			findings, err := s.checkRule(ctx, ws, terms.String(args[0]), isolateGate)
			return terms.ArrayOf(findings, toTerm), err
		}
		return s.newBuiltin(name, builtin.AnyArray, call, rule)
	}
	return []builtin.Function{
		newRuleBuiltin("places", false, formatLocationTerm),
		newRuleBuiltin("alone", true, formatLocationTerm),
		newRuleBuiltin("messages", false, func(finding report.Finding) *ast.Term { return ast.StringTerm(finding.Message) }),
		s.newBuiltin("report", builtin.AnyArray, listAllFindings),
		s.newBuiltin("given", builtin.AnyArray, s.queryRule, rule, types.Named("fields", builtin.AnyObject)),
		s.newBuiltin("ask", builtin.AnyObject, runDecision, types.Named("decision", types.S), flags),
		s.newBuiltin("do", builtin.AnyObject, runAction, types.Named("action", types.S), flags),
	}
}

// newBuiltin declares testing.NAME, whose parameters are leadingParams and then the files of the workspace.
func (s *Suite) newBuiltin(name string, result types.Type, call testingFunc, leadingParams ...types.Type) builtin.Function {
	return builtin.Function{
		Name:       "testing." + name,
		Parameters: append(leadingParams, types.Named("files", builtin.AnyObject)),
		Result:     result,
		Call: func(session *builtin.Session, args []*ast.Term) (*ast.Term, error) {
			files := args[len(leadingParams)].Value.(ast.Object)
			return withWorkspace(s, files, func(ws workspace) (*ast.Term, error) { return call(session.Context, ws, args) })
		},
	}
}

func formatLocationTerm(finding report.Finding) *ast.Term {
	return ast.StringTerm(fmt.Sprintf("%s:%d", finding.Path, finding.Line))
}

// runCheck checks the workspace, and makes the path of each finding relative to its root.
func (w workspace) runCheck(ctx context.Context, gates ...string) (*report.Report, error) {
	result, err := w.Run(ctx, check.Request{Root: w.root, Paths: []string{w.root}, Gates: gates})
	if err != nil {
		return nil, err
	}
	workingDir, _ := paths.RealPath(".") // if this fails, the report's paths are absolute
	for i := range result.Findings {
		finding := &result.Findings[i]
		if !filepath.IsAbs(finding.Path) {
			finding.Path = filepath.Join(workingDir, finding.Path)
		}
		if relative, inside := paths.Relative(w.root, finding.Path); inside {
			finding.Path = relative
		}
		if err := w.requireDefined(*finding); err != nil {
			return nil, err
		}
	}
	recordLastCheck(ctx, result)
	return result, nil
}

// requireDefined returns an error if a template string of finding interpolated an undefined value.
// Outside tests, such a finding is reported as it is.
func (w workspace) requireDefined(finding report.Finding) error {
	const placeholder = "<undefined>"
	for _, text := range []string{finding.Message, finding.Fix, finding.Path} {
		if strings.Contains(text, placeholder) && !strings.Contains(w.files.String(), placeholder) {
			return fmt.Errorf("%s reports %q: a value in its template string is undefined", finding.Rule, text)
		}
	}
	return nil
}

func listAllFindings(ctx context.Context, ws workspace, _ []*ast.Term) (*ast.Term, error) {
	result, err := ws.runCheck(ctx)
	if err != nil {
		return nil, err
	}
	return terms.ArrayOf(result.Findings, func(finding report.Finding) *ast.Term {
		return ast.StringTerm(finding.Rule + " " + terms.String(formatLocationTerm(finding)))
	}), nil
}

// checkRule returns the findings of rule. With isolateGate, only its gate runs, so no other gate can block it.
func (s *Suite) checkRule(ctx context.Context, ws workspace, rule string, isolateGate bool) ([]report.Finding, error) {
	if err := ws.requireRule(rule); err != nil {
		return nil, err
	}
	var gates []string
	if isolateGate {
		gates = []string{path.Dir(rule)}
	}
	result, err := ws.runCheck(ctx, gates...)
	if err != nil {
		return nil, err
	}
	return s.filterFindings(rule, result.Findings, isCoreRule(rule) || wasGateEvaluated(result, path.Dir(rule)))
}

func wasGateEvaluated(result *report.Report, gateID string) bool {
	return slices.ContainsFunc(result.Gates, func(gate report.Gate) bool {
		return gate.ID == gateID && gate.Status != report.Blocked
	})
}

func isCoreRule(rule string) bool { return strings.HasPrefix(rule, pack.CoreName+"/") }

func (w workspace) requireRule(id string) error {
	rules, err := w.MatchRules(id)
	if err == nil && rules[0].ID != id {
		return fmt.Errorf("%s is not a rule id; specify one rule, such as %q", message.Quote(id), rules[0].ID)
	}
	return err
}

// filterFindings returns the findings of rule, and records its coverage if wasEvaluated.
// A finding of a core rule is an error, since rule may then not have been evaluated.
func (s *Suite) filterFindings(rule string, findings []report.Finding, wasEvaluated bool) ([]report.Finding, error) {
	var matching []report.Finding
	for _, finding := range findings {
		if finding.Rule == rule {
			matching = append(matching, finding)
		} else if isCoreRule(finding.Rule) && !isCoreRule(rule) {
			return nil, fmt.Errorf("%s:%d: %s [%s]", finding.Path, finding.Line, finding.Message, finding.Rule)
		}
	}
	if wasEvaluated {
		s.Coverage.recordResult(rule, len(matching) > 0)
	}
	return matching, nil
}

// queryRule implements testing.given. It evaluates one rule as a command would, with extra fields in its input.
func (s *Suite) queryRule(ctx context.Context, ws workspace, args []*ast.Term) (*ast.Term, error) {
	rule := terms.String(args[0])
	if err := ws.requireRule(rule); err != nil {
		return nil, err
	}
	env, err := ws.OpenWorkspace(ws.root)
	if err != nil {
		return nil, err
	}
	defer env.Snapshot.Close()
	answer, err := ws.EvaluateGates(ctx, env, builtin.GateQuery{IDs: []string{rule}, Fields: args[1].Value.(ast.Object)})
	if err != nil {
		return nil, err
	}
	var findings []report.Finding
	if err := ast.As(answer.Value, &findings); err != nil {
		return nil, err
	}
	for _, finding := range findings {
		if err := ws.requireDefined(finding); err != nil {
			return nil, err
		}
	}
	findings, err = s.filterFindings(rule, findings, true)
	return terms.ArrayOf(findings, formatLocationTerm), err
}
