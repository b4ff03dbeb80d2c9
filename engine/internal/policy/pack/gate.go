package pack

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/verdict"
)

// Gate is a group of rules that pass or fail together.
type Gate struct {
	GateSpec
	ID      string
	Package string
	Rules   []*Rule
	// Query evaluates to the results of all the rules, in their order.
	Query rego.Query
}

// NewGate returns the gate of these rules.
func NewGate(id, regoPackage string, spec GateSpec, rules []*Rule) *Gate {
	gate := &Gate{GateSpec: spec, ID: id, Package: regoPackage, Rules: rules}
	for _, rule := range rules {
		gate.Query.Add(rule.Ref, rule.IsAlwaysDefined)
	}
	return gate
}

// Rule is a rule of a gate, with its METADATA.
type Rule struct {
	ID, Title, Description, Fix string
	verdict.Rating
	SourceID string
	Source   Source
	// Ref refers to the rule's findings under data.
	Ref             ast.Ref
	IsAlwaysDefined bool
	// Pack defines the rule, and Location is that of its first body. Plain Rego has neither.
	Pack     string
	Location *ast.Location
}

// sharedPackage contains the rules that several gates of a pack have.
const sharedPackage = "shared"

// LoadGates returns all of a pack's gates, in their order.
func (c *Catalog) LoadGates(pack *Pack) ([]*Gate, error) {
	if err := c.checkSources(pack); err != nil {
		return nil, err
	}
	return parallel.TryMap(pack.Gates, func(spec GateSpec) (*Gate, error) { return c.LoadGate(pack, &spec) })
}

// LoadGate returns a gate with its rules. It parses the gate's files and compiles nothing.
func (c *Catalog) LoadGate(pack *Pack, spec *GateSpec) (*Gate, error) {
	id := pack.Name + "/" + spec.Name
	return c.gates.Get(id, func() (_ *Gate, err error) {
		var rules []*Rule
		if spec.addedBy == nil && (len(spec.Shares) == 0 || c.hasPackage(pack, spec.Name)) {
			rules, err = c.loadRules(pack, id, spec.Name)
		}
		if len(spec.Shares) > 0 && err == nil {
			var shared []*Rule
			shared, err = c.loadSharedRules(pack, id, spec)
			rules = append(shared, rules...)
		}
		if err == nil {
			rules, err = c.appendExtensionRules(rules, pack, spec)
		}
		return NewGate(id, pack.Package(spec.Name), *spec, rules), err
	})
}

func (c *Catalog) loadSharedRules(pack *Pack, gateID string, spec *GateSpec) ([]*Rule, error) {
	rules, err := c.loadRules(pack, gateID, sharedPackage, ast.StringTerm(spec.Name))
	if err != nil {
		return nil, err
	}
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = path.Base(rule.ID)
	}
	if err := requireKnownNames("rule", spec.Shares, names); err != nil {
		err = fmt.Errorf("the gate %s shares an %w", gateID, err)
		return nil, pack.locateError(err, "gates", pack.findGateIndex(spec.Name), "shares")
	}
	return slices.DeleteFunc(rules, func(rule *Rule) bool { return !slices.Contains(spec.Shares, path.Base(rule.ID)) }), nil
}

// loadRules returns the rules that a package of pack adds to a gate. Each is findings[NAME], followed by extraKeys.
func (c *Catalog) loadRules(pack *Pack, gateID, packageName string, extraKeys ...*ast.Term) ([]*Rule, error) {
	index, err := c.loadIndex(pack.Package())
	if err != nil {
		return nil, err
	}
	modules, err := parallel.TryMap(index[pack.Package(packageName)], c.parseModule)
	if err != nil {
		return nil, err
	}
	names, bodies, err := groupRuleBodies(modules, len(extraKeys))
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, newEmptyGateError(pack, gateID, packageName, modules)
	}
	if err := c.checkSources(pack); err != nil {
		return nil, err
	}
	rules := make([]*Rule, len(names))
	var errs []error
	for i, name := range names {
		rules[i] = &Rule{
			ID:              gateID + "/" + name,
			Ref:             pack.Ref(packageName, "findings").Append(ast.StringTerm(name)).Concat(extraKeys),
			IsAlwaysDefined: len(extraKeys) == 0,
			Pack:            pack.Name,
			Location:        bodies[name][0].Location,
		}
		errs = append(errs, c.loadMetadata(pack, rules[i], bodies[name]))
	}
	return rules, errors.Join(errs...)
}

func newEmptyGateError(pack *Pack, gateID, packageName string, modules []*ast.Module) error {
	err := fmt.Errorf("the gate %s has no rule: no file of package %s defines findings", gateID, pack.Package(packageName))
	if len(modules) == 0 {
		return pack.locateError(err, "gates", pack.findGateIndex(packageName))
	}
	return rego.Errorf(modules[0].Package.Location, `%w; a rule starts with findings["name"] contains`, err)
}

func (p *Pack) findGateIndex(name string) int { return slices.Index(listGateNames(p.Gates), name) }

func isFindingsRule(rule *ast.Rule) bool { return rule.Head.Ref()[0].Value == ast.Var("findings") }

// isMisnamedRule reports whether a rule has the METADATA of a findings rule under another name, and so never runs.
func isMisnamedRule(rule *ast.Rule) bool {
	return len(rule.Annotations) > 0 && rule.Annotations[0].Custom["strength"] != nil && !isFindingsRule(rule)
}

// groupRuleBodies returns the names of the findings rules in source order, and the bodies of each.
func groupRuleBodies(modules []*ast.Module, extraKeyCount int) (names []string, bodies map[string][]*ast.Rule, err error) {
	bodies = map[string][]*ast.Rule{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			if isMisnamedRule(rule) {
				return nil, nil, rego.Errorf(rule.Location, `%s would never run; did you mean "findings"?`,
					message.Quote(getRuleName(rule)))
			}
			if !isFindingsRule(rule) {
				continue
			}
			ref := rule.Head.Ref()
			name, isConstant := ref[min(1, len(ref)-1)].Value.(ast.String)
			if len(ref) != 2+extraKeyCount || !isConstant || rule.Head.RuleKind() != ast.MultiValue {
				return nil, nil, rego.Errorf(rule.Location, `a rule must start with findings["name"]%s contains`,
					strings.Repeat("[gate]", extraKeyCount))
			}
			if bodies[string(name)] == nil {
				names = append(names, string(name))
			}
			bodies[string(name)] = append(bodies[string(name)], rule)
		}
	}
	return names, bodies, nil
}
