package conftest

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/policy/verdict"
)

// Gate is the rules of one package.
type Gate struct {
	*pack.Gate
	// Exceptions evaluates to the names of the rules that are waived for an input. It is nil without an exception rule.
	Exceptions *rego.Query
}

// namespace is a package's rules, by their names.
type namespace struct {
	path   ast.Ref
	bodies map[string][]*ast.Rule
}

func groupByNamespace(modules []*ast.Module) map[string]namespace {
	namespaces := map[string]namespace{}
	for _, module := range modules {
		var names []string
		for _, segment := range module.Package.Path[1:] {
			names = append(names, terms.KeyText(segment))
		}
		name := strings.Join(names, ".")
		if _, ok := namespaces[name]; !ok {
			namespaces[name] = namespace{module.Package.Path, map[string][]*ast.Rule{}}
		}
		for _, rule := range module.Rules {
			if len(rule.Head.Args) == 0 {
				ruleName := rule.Head.Ref()[0].String()
				namespaces[name].bodies[ruleName] = append(namespaces[name].bodies[ruleName], rule)
			}
		}
	}
	return namespaces
}

// buildGates requires each glob to match a package that checks something, so that a misspelt glob cannot pass.
func buildGates(evaluator *verdict.Evaluator, modules []*ast.Module, globs []string) (gates []Gate, err error) {
	if len(globs) == 0 {
		globs = []string{DefaultNamespace}
	}
	namespaces, isMatched := groupByNamespace(modules), map[string]bool{}
	var namespacesWithRules []string
	for _, name := range slices.Sorted(maps.Keys(namespaces)) {
		gate, err := namespaces[name].buildGate(evaluator, name)
		if err != nil {
			return nil, err
		}
		if len(gate.Rules) == 0 {
			continue
		}
		namespacesWithRules = append(namespacesWithRules, name)
		isSelected := false
		for _, glob := range globs {
			matches, _ := path.Match(glob, name) // a malformed glob matches nothing, which is reported
			if matches {
				isSelected = true
				isMatched[glob] = true
			}
		}
		if isSelected {
			gates = append(gates, gate)
		}
	}
	for _, glob := range globs {
		if !isMatched[glob] {
			return nil, newUnmatchedGlobError(glob, namespacesWithRules)
		}
	}
	return gates, nil
}

func newUnmatchedGlobError(glob string, namespacesWithRules []string) error {
	advice := ""
	if len(namespacesWithRules) > 0 {
		advice = "; as the namespace, name " + message.JoinOr(namespacesWithRules)
	}
	return fmt.Errorf("has no deny, violation or warn rule in package %s, so it would check nothing%s", glob, advice)
}

func (n namespace) buildGate(evaluator *verdict.Evaluator, name string) (gate Gate, err error) {
	ruleNamePattern := regexp.MustCompile(`^(deny|violation|warn)(_[a-zA-Z0-9]+)*$`)
	id, source := PackName+"/"+name, pack.Source{Authority: "D", Title: "The project's own policy"}
	var rules []*pack.Rule
	for _, ruleName := range slices.Sorted(maps.Keys(n.bodies)) {
		if !ruleNamePattern.MatchString(ruleName) {
			continue
		}
		bodies := n.bodies[ruleName]
		rule := &pack.Rule{ID: id + "/" + ruleName, SourceID: PackName, Source: source}
		rule.Ref = n.path.Append(ast.StringTerm(ruleName))
		rule.IsAlwaysDefined = !slices.ContainsFunc(bodies, func(body *ast.Rule) bool {
			return body.Head.RuleKind() != ast.MultiValue || len(body.Head.Ref()) > 1
		})
		blocks := pack.CollectMetadata(bodies)
		if len(blocks) == 1 && (len(bodies) == 1 || blocks[0].Scope == "document") {
			rule.ApplyMetadata(blocks[0])
		}
		if rule.Title == "" {
			location := bodies[0].Location
			rule.Title = fmt.Sprintf("%s, from %s:%d", ruleName, location.File, location.Row)
		}
		strength := "IMPLEMENTATION_CONSTRAINT"
		if strings.HasPrefix(ruleName, "warn") {
			strength = "SHOULD"
		}
		if rule.Rating, err = evaluator.RateStrength(strength, source.Authority); err != nil {
			return gate, err
		}
		rules = append(rules, rule)
	}
	gate.Gate = pack.NewGate(id, name, pack.GateSpec{Name: name, Description: "Plain Rego."}, rules)
	if n.bodies["exception"] != nil {
		gate.Exceptions = new(rego.NewQuery(n.path.Append(ast.StringTerm("exception"))))
	}
	return gate, nil
}
