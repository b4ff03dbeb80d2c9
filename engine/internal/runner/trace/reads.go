package trace

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// subjectReads records the inputs of one pack's rules for one path, and what they read.
type subjectReads struct {
	gates, inputs ast.Set
	// reads contains the result of each builtin call, by the call's text.
	reads map[string]*ast.Term
}

func (p *Probe) recordReads(evaluation *rego.Evaluation, gate *pack.Gate, location document.Location) {
	reads := map[string]*ast.Term{}
	evaluation.OnCall = func(function *ast.Builtin, args []*ast.Term, result *ast.Term) {
		if readsWorkspace(function) {
			call := append(ast.Call{ast.RefTerm(ast.VarTerm(function.Name))}, args...)
			reads[call.String()] = result
		}
	}
	evaluation.Run(gate.Query)
	input := evaluation.Input()
	subjectField := lookUpInputField(evaluation, gate.Rules[0], "subject")
	if subjectField != nil {
		input = ast.ObjectTerm(terms.TermField("subject", subjectField))
		item := lookUpInputField(evaluation, gate.Rules[0], "item")
		if item != nil {
			input = ast.ObjectTerm(terms.TermField("subject", subjectField), terms.TermField("item", item))
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	key := [2]string{path.Dir(gate.ID), location.Path}
	if p.subjects[key] == nil {
		p.subjects[key] = &subjectReads{gates: ast.NewSet(), inputs: ast.NewSet(), reads: map[string]*ast.Term{}}
	}
	p.subjects[key].gates.Add(ast.StringTerm(gate.ID))
	p.subjects[key].inputs.Add(input)
	maps.Copy(p.subjects[key].reads, reads)
}

// readsWorkspace reports whether function reads files, based on the name of its first parameter.
// The filepath builtins only manipulate strings.
func readsWorkspace(function *ast.Builtin) bool {
	parameters := function.Decl.NamedFuncArgs().Args
	return len(parameters) > 0 && !strings.HasPrefix(function.Name, "filepath.") &&
		slices.Contains([]string{"path", "paths", "folder"}, parameters[0].(*types.NamedType).Name)
}

// Subjects returns {subjects: [{pack, path, gates, inputs, reads: [{call, value}]}]}. It omits each value unless
// withValues is set.
func (p *Probe) Subjects(withValues bool) ast.Value {
	keys := slices.SortedFunc(maps.Keys(p.subjects), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	return ast.NewObject(terms.TermField("subjects", terms.ArrayOf(keys, func(key [2]string) *ast.Term {
		subject := p.subjects[key]
		reads := terms.ArrayOf(slices.Sorted(maps.Keys(subject.reads)), func(call string) *ast.Term {
			if withValues {
				return ast.ObjectTerm(terms.Field("call", call), terms.TermField("value", subject.reads[call]))
			}
			return ast.ObjectTerm(terms.Field("call", call))
		})
		return ast.ObjectTerm(terms.Field("pack", key[0]), terms.Field("path", key[1]), terms.TermField("reads", reads),
			terms.TermField("gates", ast.NewTerm(subject.gates)), terms.TermField("inputs", ast.NewTerm(subject.inputs)))
	})))
}
