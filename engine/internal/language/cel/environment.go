package cel

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/ext"
)

// baseEnvironment declares the functions of every expression. Each use extends it with its own variables.
var baseEnvironment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(),
		ext.Bindings(), ext.Lists(), ext.Math(), ext.Sets(), ext.Strings(), ext.TwoVarComprehensions(),
		cel.Function("sum", cel.MemberOverload("list_sum", []*cel.Type{cel.ListType(cel.DynType)}, cel.DynType,
			cel.UnaryBinding(sumList))),
		declareMathFunction("math.pow", 2, func(args []float64) float64 { return math.Pow(args[0], args[1]) }),
		declareMathFunction("math.atan2", 2, func(args []float64) float64 { return math.Atan2(args[0], args[1]) }),
	}
	for name, function := range map[string]func(float64) float64{
		"math.exp": math.Exp, "math.log": math.Log, "math.sin": math.Sin, "math.cos": math.Cos, "math.tan": math.Tan,
		"math.asin": math.Asin, "math.acos": math.Acos,
	} {
		options = append(options, declareMathFunction(name, 1, func(args []float64) float64 { return function(args[0]) }))
	}
	return cel.NewEnv(options...)
})

func newEnvironment(variables ...cel.EnvOption) (*cel.Env, error) {
	base, err := baseEnvironment()
	if err != nil {
		return nil, err
	}
	return base.Extend(variables...)
}

// declareMathFunction declares a function from argumentCount numbers of any type to a double.
func declareMathFunction(name string, argumentCount int, function func([]float64) float64) cel.EnvOption {
	parameters := slices.Repeat([]*cel.Type{cel.DynType}, argumentCount)
	return cel.Function(name, cel.Overload(name+"_numbers", parameters, cel.DoubleType,
		cel.FunctionBinding(func(args ...ref.Val) ref.Val {
			numbers := make([]float64, len(args))
			for i, arg := range args {
				number, isNumber := convertToFloat(arg)
				if !isNumber {
					return types.NewErr("argument %d of %s is of type %s, not a number", i+1, name, arg.Type().TypeName())
				}
				numbers[i] = number
			}
			return types.Double(function(numbers))
		})))
}

// sumList returns an int for a non-empty list of ints, and a double for any other list of numbers.
func sumList(list ref.Val) ref.Val {
	var total ref.Val = types.Double(0)
	for i, items := 0, list.(traits.Lister).Iterator(); items.HasNext() == types.True; i++ {
		item := items.Next()
		number, isNumber := convertToFloat(item)
		subtotal, isValid := convertToFloat(total)
		switch {
		case !isValid: // an integer overflow
			return total
		case !isNumber:
			return types.NewErr("item %d of sum() is of type %s, not a number", i, item.Type().TypeName())
		case item.Type() == types.IntType && i == 0:
			total = item
		case item.Type() == types.IntType && total.Type() == types.IntType:
			total = total.(types.Int).Add(item)
		default:
			total = types.Double(subtotal + number)
		}
	}
	return total
}

func convertToFloat(value ref.Val) (number float64, isNumber bool) {
	switch value := value.(type) {
	case types.Double:
		return float64(value), true
	case types.Int:
		return float64(value), true
	case types.Uint:
		return float64(value), true
	default:
		return 0, false
	}
}

// newCompileError returns an error with text. For an undeclared name, it also lists the names in environment.
func newCompileError(environment *cel.Env, text string) error {
	if !strings.HasPrefix(text, "undeclared reference") {
		return errors.New(text)
	}
	var variables []string
	for _, variable := range environment.Variables() {
		if variable.Type().Kind() != types.TypeKind {
			variables = append(variables, variable.Name())
		}
	}
	slices.Sort(variables)
	return fmt.Errorf("%s; the variables are [%s], and the functions are %s",
		strings.TrimSuffix(text, " (in container '')"), strings.Join(variables, ", "),
		strings.Join(listFunctionNames(environment), ", "))
}

// macroNamespaces has the prefix of each macro that is called on a namespace, which CEL does not record.
var macroNamespaces = map[string]string{"bind": "cel", "least": "math", "greatest": "math"}

// listFunctionNames returns the sorted names of the functions and macros. A method's name starts with a dot.
func listFunctionNames(environment *cel.Env) []string {
	names := map[string]bool{}
	add := func(name string, isMethod bool) {
		if !unicode.IsLetter(rune(name[0])) || strings.Contains(name, "@") || name == "in" {
			return // an operator or an internal function
		}
		if isMethod {
			name = macroNamespaces[name] + "." + name
		}
		names[name] = true
	}
	for name, function := range environment.Functions() {
		for _, overload := range function.OverloadDecls() {
			add(name, overload.IsMemberFunction())
		}
	}
	for _, macro := range environment.Macros() {
		add(macro.Function(), macro.IsReceiverStyle())
	}
	return slices.Sorted(maps.Keys(names))
}
