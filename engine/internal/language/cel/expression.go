// Package cel evaluates the CEL expressions that documents contain.
package cel

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/parallel"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

// maxEvaluationSteps is the cost limit of one evaluation.
const maxEvaluationSteps = 1_000_000

// Evaluator compiles each expression once. Its zero value is ready, and safe for concurrent use.
type Evaluator struct {
	environments parallel.Memo[string, *cel.Env]
	programs     parallel.Memo[[2]string, *sharedProgram]
}

// sharedProgram runs one evaluation at a time, since it has one cost meter.
type sharedProgram struct {
	sync.Mutex
	*meteredProgram
}

// Evaluate returns the value of source, in which each key of bindings is a variable.
func (e *Evaluator) Evaluate(ctx context.Context, source string, bindings ast.Object) (ast.Value, error) {
	variables := convertObject(bindings)
	program, err := e.compile(source, slices.Sorted(maps.Keys(variables)))
	if err != nil {
		return nil, err
	}
	program.Lock()
	defer program.Unlock()
	program.stepsLeft = maxEvaluationSteps
	result, err := program.evaluate(ctx, variables)
	if err != nil {
		return nil, err
	}
	return convertResult(result)
}

func (e *Evaluator) compile(source string, variables []string) (*sharedProgram, error) {
	signature := strings.Join(variables, ",")
	return e.programs.Get([2]string{signature, source}, func() (*sharedProgram, error) {
		environment, err := e.environments.Get(signature, func() (*cel.Env, error) {
			var options []cel.EnvOption
			for _, name := range variables {
				options = append(options, cel.Variable(name, cel.DynType))
			}
			return newEnvironment(options...)
		})
		if err != nil {
			return nil, err
		}
		program, err := compile(environment, source)
		return &sharedProgram{meteredProgram: program}, err
	})
}

func convertObject(object ast.Object) map[string]any {
	converted := make(map[string]any, object.Len())
	object.Foreach(func(key, value *ast.Term) {
		if name, ok := key.Value.(ast.String); ok {
			converted[string(name)] = convertValue(value.Value)
		}
	})
	return converted
}

func convertValue(value ast.Value) any {
	switch value := value.(type) {
	case ast.String:
		return string(value)
	case ast.Boolean:
		return bool(value)
	case ast.Number:
		if integer, ok := value.Int64(); ok {
			return integer
		}
		float, _ := value.Float64()
		return float
	case ast.Object:
		return convertObject(value)
	case terms.Collection:
		items := []any{}
		value.Foreach(func(item *ast.Term) { items = append(items, convertValue(item.Value)) })
		return items
	default:
		return nil
	}
}

func convertResult(result ref.Val) (ast.Value, error) {
	switch result := result.(type) {
	case types.Bool, types.String, types.Int, types.Uint:
		return ast.InterfaceToValue(result.Value())
	case types.Double:
		if !math.IsInf(float64(result), 0) && !math.IsNaN(float64(result)) {
			return ast.FloatNumberTerm(float64(result)).Value, nil
		}
	}
	return nil, fmt.Errorf("the result is a %s, not a boolean, a finite number or a string", result.Type().TypeName())
}
