package jinja

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nikolalohinski/gonja/v2/exec"
)

const (
	// totalSizeFactor times the rendered_bytes limit is the maximum total size of the values that one rendering uses.
	totalSizeFactor = 32
	// bytesPerItem is the overhead charged for each item of a list or dict.
	bytesPerItem = 16
)

// chargeBytes accounts for a value that is used or is about to be allocated. Sizes are floats, so they cannot overflow.
func (g *guard) chargeBytes(size float64) {
	g.abortOnError(g.contextErr())
	maxBytes := g.limits.RenderedBytes
	if size > float64(maxBytes) {
		g.abortOnError(g.newSizeError())
	}
	g.chargedBytes += size
	if g.chargedBytes > totalSizeFactor*float64(maxBytes) {
		g.abortOnError(fmt.Errorf("its values come to more than %d times %d bytes", totalSizeFactor, maxBytes))
	}
}

// chargeValue is the filter that charges the size of its input and returns it unchanged.
func (g *guard) chargeValue(_ *exec.Evaluator, value *exec.Value, _ *exec.VarArgs) *exec.Value {
	g.chargeBytes(g.estimateSize(value, 0))
	return value
}

// chargeItem is chargeValue for an item of a list literal. It aborts on an error, which gonja would print as an item.
func (g *guard) chargeItem(evaluator *exec.Evaluator, value *exec.Value, args *exec.VarArgs) *exec.Value {
	if value.IsError() {
		g.abortOnError(simplifyError(value))
	}
	return g.chargeValue(evaluator, value, args)
}

// chargeGrowth charges the bytes that the filter or method called name is about to add to input.
func (g *guard) chargeGrowth(name string, input *exec.Value, args *exec.VarArgs) {
	g.chargeBytes(g.estimateGrowth(name, input, args))
}

// estimateSize returns the approximate printed size of value, which may share items or contain itself.
// It aborts the rendering at an undefined item, which a filter such as map can produce.
func (g *guard) estimateSize(value any, depth int) float64 {
	if depth > g.limits.Nesting {
		g.abortOnError(g.newNestingError())
	}
	var total float64
	addItem := func(item any) {
		if exec.ToValue(item).IsStrictUndefined() {
			g.abortOnError(errors.New(undefinedResultMessage))
		}
		total += bytesPerItem + g.estimateSize(item, depth+1)
		if total > float64(g.limits.RenderedBytes) {
			g.abortOnError(g.newSizeError())
		}
	}
	switch value := value.(type) {
	case *exec.Value:
		return g.estimateSize(value.Interface(), depth)
	case *exec.Dict:
		for _, pair := range value.Pairs {
			addItem(pair.Key)
			addItem(pair.Value)
		}
		return total
	}
	switch reflected := reflect.ValueOf(value); reflected.Kind() {
	case reflect.String:
		return float64(reflected.Len())
	case reflect.Slice, reflect.Map:
		for _, item := range reflected.Seq2() {
			addItem(item.Interface())
		}
	default:
	}
	return total
}

// estimateGrowth returns an approximate upper bound on the bytes that the filter or method called name adds to input.
func (g *guard) estimateGrowth(name string, input *exec.Value, call *exec.VarArgs) float64 {
	var width, argsSize float64 // width is the largest numeric argument.
	for _, arg := range slices.AppendSeq(slices.Clone(call.Args), maps.Values(call.KwArgs)) {
		argsSize += g.estimateSize(arg, 0)
		if arg.IsNumber() {
			width = max(width, math.Abs(arg.Float()))
		}
	}
	text := input.String()
	count := func(substring string) float64 { return float64(strings.Count(text, substring)) }
	switch name {
	case "batch", "rsplit", "slice":
		return width * (bytesPerItem + argsSize)
	case "list":
		return float64(input.Len()) * bytesPerItem
	case "indent", "expandtabs":
		return (1 + count("\n") + count("\t")) * (width + argsSize)
	case "tojson":
		return (1 + count(",")) * (1 + min(count("[")+count("{"), float64(g.limits.Nesting))) * width
	case "urlize":
		return count(".") * argsSize
	case "wordwrap":
		return float64(len(text)) / max(width/2, 1) * argsSize
	case "join": // The filter's argument is the separator; the method's argument is the list.
		if len(call.Args) > 0 && call.Args[0].IsList() {
			return float64(call.Args[0].Len()) * float64(len(text))
		}
		return float64(input.Len()) * argsSize
	case "replace":
		if len(call.Args) > 0 {
			return count(call.Args[0].String()) * argsSize
		}
		return float64(len(text)) * argsSize
	case "format", "format_map":
		return estimateFormatGrowth(text, width, argsSize)
	default:
		return width
	}
}

// formatFieldPattern matches the flags and width of a field, in Python's % style or its {} style.
var formatFieldPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[-+# .*\d\[\]]*|\{[^{}:]*(?::((?:[^{}]|\{[^{}]*\})*))?`)
})

// estimateFormatGrowth assumes that each field of format prints all the arguments, padded to the field's width.
func estimateFormatGrowth(format string, widthArg, argsSize float64) float64 {
	var total float64
	for _, field := range formatFieldPattern().FindAllStringSubmatch(format, -1) {
		spec := field[1]
		if field[0][0] == '%' {
			spec = field[0]
		}
		total += argsSize
		if strings.ContainsAny(spec, "*{") {
			total += widthArg
		}
		for digits := range strings.FieldsFuncSeq(spec, func(r rune) bool { return r < '0' || r > '9' }) {
			literalWidth, _ := strconv.ParseFloat(digits, 64) // An overflow returns +Inf.
			total += literalWidth
		}
	}
	return total
}
