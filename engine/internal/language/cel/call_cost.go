package cel

import (
	"fmt"
	"slices"

	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

// costFunction returns the steps of a call with args. It may stop counting above limit.
type costFunction func(args []ref.Val, limit int) int

// callCosts has the library functions whose time or memory grows with their arguments. They are charged before the
// call, so that one call cannot exceed the cost limit.
var callCosts = map[string]costFunction{
	"lists.range": computeRangeCost, "slice": computeRangeCost,

	"sum": computeLinearCost, "flatten": computeLinearCost, "reverse": computeLinearCost, "sort": computeLinearCost,
	"@sortByAssociatedKeys": computeLinearCost, "math.@min": computeLinearCost, "math.@max": computeLinearCost,
	"optional.unwrap": computeLinearCost, "unwrapOpt": computeLinearCost,
	"charAt": computeLinearCost, "lowerAscii": computeLinearCost, "upperAscii": computeLinearCost,
	"split": computeLinearCost, "substring": computeLinearCost, "trim": computeLinearCost,
	"format": computeLinearCost, "strings.quote": computeLinearCost,

	"distinct":      computeDistinctCost,
	"sets.contains": computeProductCost, "sets.equivalent": computeProductCost, "sets.intersects": computeProductCost,
	"hasOnly": computeProductCost, "hasAny": computeProductCost, "hasAll": computeProductCost,
	"hasExactly": computeProductCost, "indexOf": computeProductCost, "lastIndexOf": computeProductCost,
	"join": computeProductCost, "replace": computeProductCost,
}

// computeRangeCost returns the length of lists.range(end) or of list.slice(start, end).
func computeRangeCost(args []ref.Val, limit int) int {
	length, _ := convertToFloat(args[len(args)-1])
	if len(args) > 1 {
		start, _ := convertToFloat(args[1])
		length -= start
	}
	return int(min(max(length, 1), float64(limit+1)))
}

func computeLinearCost(args []ref.Val, limit int) int {
	cost := 0
	for _, arg := range args {
		cost += measureValue(arg, limit)
	}
	return cost
}

// computeProductCost returns the size of the first argument times the size of the others.
func computeProductCost(args []ref.Val, limit int) int {
	product := float64(measureValue(args[0], limit)) * float64(max(computeLinearCost(args[1:], limit), 1))
	return int(min(product, float64(limit+1)))
}

func computeDistinctCost(args []ref.Val, limit int) int {
	return computeProductCost([]ref.Val{args[0], args[0]}, limit)
}

// measureValue counts the nested items and string bytes of value, and stops above limit.
func measureValue(value ref.Val, limit int) int {
	size := 1
	switch value := value.(type) {
	case types.String:
		size += len(value)
	case types.Bytes:
		size += len(value)
	case *record:
		size += len(value.records.Names())
	case traits.Iterable:
		mapping, isMap := value.(traits.Mapper)
		for items := value.Iterator(); size <= limit && items.HasNext() == types.True; {
			item := items.Next()
			size += measureValue(item, limit-size)
			if isMap {
				size += measureValue(mapping.Get(item), limit-size)
			}
		}
	}
	return size
}

// newMeteredCall returns a node that evaluates the arguments of call, consumes their cost, and calls the function.
func (m *meter) newMeteredCall(call interpreter.InterpretableCall) (interpreter.InterpretableV2, error) {
	name := call.Function()
	bindings, err := m.functions[name].Bindings()
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(bindings, func(binding *functions.Overload) bool { return binding.Operator == name })
	if index < 0 {
		return nil, fmt.Errorf("the function %s has no binding", name)
	}
	binding, computeCost := bindings[index], callCosts[name]
	return interpreter.NewCall(call.ID(), name, call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
		m.consumeSteps(computeCost(args, m.stepsLeft))
		switch {
		case binding.OperandTrait != 0 && !args[0].Type().HasTrait(binding.OperandTrait):
			return types.NewErr("no such overload: %s", name)
		case len(args) == 1 && binding.Unary != nil:
			return binding.Unary(args[0])
		case len(args) == 2 && binding.Binary != nil:
			return binding.Binary(args[0], args[1])
		default:
			return binding.Function(args...)
		}
	}), nil
}
