// Package verdict evaluates the rules of policies/core that rate a strength and compute the status of a gate or a run.
package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/report"
)

// PackName is the pack that defines strengths, verdicts and the messages of the engine's own findings.
const PackName = "core"

// Compiler compiles Rego packages with their dependencies, and caches the result.
type Compiler interface {
	Compile(packages ...string) (*rego.Program, error)
}

// Evaluator evaluates the core pack's rules. They have few distinct inputs, so it caches the results.
// It is safe for concurrent use.
type Evaluator struct {
	compiler Compiler
	ratings  parallel.Memo[ratingKey, Rating]
	statuses parallel.Memo[statusKey, report.Status]
}

type ratingKey struct{ strength, authority string }

type statusKey struct {
	needs, levels string
	strict        bool
}

// Rating is a strength, and the level of the findings that have it.
type Rating struct {
	Strength string       `json:"strength"`
	Level    report.Level `json:"level"`
}

// NewEvaluator returns an Evaluator that compiles the core pack with compiler on first use.
func NewEvaluator(compiler Compiler) *Evaluator { return &Evaluator{compiler: compiler} }

func (e *Evaluator) compileProgram() (*rego.Program, error) {
	return e.compiler.Compile(PackName+".strength", PackName+".verdict")
}

// Precompile starts compiling the rules in the background.
func (e *Evaluator) Precompile() {
	go e.compileProgram() //nolint:errcheck // the compiler caches the error for the next caller
}

// RateStrength caps a declared strength by the authority of its source.
func (e *Evaluator) RateStrength(strength, authority string) (Rating, error) {
	return e.ratings.Get(ratingKey{strength, authority}, func() (Rating, error) {
		strengths, err := queryRule[[]string](e, "strength.order", nil)
		if err != nil {
			return Rating{}, err
		}
		if !slices.Contains(strengths, strength) {
			return Rating{}, message.NewUnknownNameError("strength", strength, strengths)
		}
		return queryRule[Rating](e, "strength.rating", map[string]any{"strength": strength, "authority": authority})
	})
}

// ComputeStatus returns a gate's status, from the statuses of the gates that it needs and the levels of its findings.
func (e *Evaluator) ComputeStatus(needs []report.Status, levels []report.Level, strict bool) (report.Status, error) {
	needNames, levelNames := listDistinct(needs), listDistinct(levels)
	key := statusKey{strings.Join(needNames, " "), strings.Join(levelNames, " "), strict}
	return e.statuses.Get(key, func() (report.Status, error) {
		input := map[string]any{"needs": needNames, "levels": levelNames, "strict": strict}
		return queryRule[report.Status](e, "verdict.status", input)
	})
}

// ComputeVerdict returns a run's verdict, from the statuses of its gates.
func (e *Evaluator) ComputeVerdict(statuses []report.Status) (report.Status, error) {
	return queryRule[report.Status](e, "verdict.outcome", map[string]any{"statuses": listDistinct(statuses)})
}

func listDistinct[T ~string](values []T) (distinct []string) {
	for _, value := range values {
		if !slices.Contains(distinct, string(value)) {
			distinct = append(distinct, string(value))
		}
	}
	return distinct
}

func queryRule[T any](evaluator *Evaluator, rule string, input map[string]any) (result T, err error) {
	program, err := evaluator.compileProgram()
	if err != nil {
		return result, err
	}
	err = EvaluateRule(program, rule, input, &result)
	return result, err
}

// EvaluateRule decodes into result the value for input of a core rule in program, such as "verdict.status".
func EvaluateRule(program *rego.Program, rule string, input, result any) error {
	inputValue, err := ast.InterfaceToValue(input)
	if err != nil {
		return err
	}
	ref := ast.Ref{ast.DefaultRootDocument, ast.InternedTerm(PackName)}
	for name := range strings.SplitSeq(rule, ".") {
		ref = append(ref, ast.StringTerm(name))
	}
	values, err := program.Compute(rego.NewQuery(ref), ast.NewTerm(inputValue))
	if err != nil {
		return err
	}
	if values[0] == nil {
		return fmt.Errorf("%s is undefined", ref)
	}
	return ast.As(values[0].Value, result)
}
