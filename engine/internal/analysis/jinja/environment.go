package jinja

import (
	"errors"
	"reflect"
	"slices"

	"github.com/nikolalohinski/gonja/v2/builtins"
	"github.com/nikolalohinski/gonja/v2/exec"
)

var errRandom = errors.New("a template cannot use what is random")

// newEnvironment returns gonja's default environment without randomness, and with g's limits applied.
func newEnvironment(g *guard) *exec.Environment {
	functions := exec.EmptyContext().Update(builtins.GlobalFunctions)
	functions.Set("range", g.buildRange)
	functions.Set("lipsum", func(*exec.VarArgs) *exec.Value { return exec.AsValue(errRandom) })

	testOverrides := exec.NewTestSet(map[string]exec.TestFunction{"defined": testDefined, "undefined": testUndefined})

	methods := builtins.Methods
	methods.Str = wrapMethods(methods.Str, g.chargeGrowth,
		"center", "expandtabs", "format", "format_map", "join", "ljust", "replace", "rjust", "rsplit", "zfill")
	methods.Int = wrapMethods(methods.Int, g.chargeGrowth, "to_bytes")
	methods.Dict = wrapMethods(methods.Dict, g.rejectMutationInBody, "clear", "pop", "setdefault", "update")
	methods.List = wrapMethods(methods.List, g.rejectMutationInBody, "append", "reverse")

	return &exec.Environment{
		Context:           functions,
		Filters:           newFilterSet(g),
		Tests:             exec.NewTestSet(map[string]exec.TestFunction{}).Update(builtins.Tests).Update(testOverrides),
		ControlStructures: builtins.ControlStructures,
		Methods:           methods,
	}
}

func newFilterSet(g *guard) *exec.FilterSet {
	defaultFilter, _ := builtins.Filters.Get("default")
	overrides := map[string]exec.FilterFunction{
		"random":       func(*exec.Evaluator, *exec.Value, *exec.VarArgs) *exec.Value { return exec.AsValue(errRandom) },
		"default":      wrapDefaultFilter(defaultFilter),
		"d":            wrapDefaultFilter(defaultFilter),
		valueFilter:    g.chargeValue,
		itemFilter:     g.chargeItem,
		operatorFilter: g.applyOperator,
	}
	growingFilters := []string{
		"batch", "center", "format", "indent", "join", "list", "replace", "slice", "tojson", "urlize", "wordwrap",
	}
	for _, name := range growingFilters {
		filter, _ := builtins.Filters.Get(name)
		overrides[name] = func(evaluator *exec.Evaluator, input *exec.Value, args *exec.VarArgs) *exec.Value {
			g.chargeGrowth(name, input, args)
			return filter(evaluator, input, args)
		}
	}
	filters := exec.NewFilterSet(map[string]exec.FilterFunction{})
	return filters.Update(builtins.Filters).Update(exec.NewFilterSet(overrides))
}

// methodCheck runs before a method call, and aborts the rendering if the call is not allowed.
type methodCheck func(name string, receiver *exec.Value, args *exec.VarArgs)

// wrapMethods returns a copy of set in which check runs before each method in names.
func wrapMethods[T any](set *exec.MethodSet[T], check methodCheck, names ...string) *exec.MethodSet[T] {
	methods := map[string]exec.Method[T]{}
	// MethodSet cannot list its names, so they are read from its private field. See TestGonjaPrivateFields.
	for _, key := range reflect.ValueOf(set).Elem().FieldByName("methods").MapKeys() {
		name := key.String()
		method, _ := set.Get(name)
		methods[name] = func(self T, receiver *exec.Value, args *exec.VarArgs) (any, error) {
			if slices.Contains(names, name) {
				check(name, receiver, args)
			}
			return method(self, receiver, args)
		}
	}
	return exec.NewMethodSet(methods)
}
