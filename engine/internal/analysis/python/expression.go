package python

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// fold returns the value of an expression, with the expression's location.
func (f *ConstantFolder) fold(fr *frame, n node) Value {
	n = n.Unwrapped()
	if n.Kind() == "" {
		return unknown
	}
	value := f.recurse(func() Value { return f.foldByKind(fr, n) })
	text, _ := value.asString()
	f.chargeForLength(len(value.Items) + len(value.Name) + len(text))
	// A parameter keeps the location of its argument, which is more useful in a finding.
	if n.Kind() != "identifier" || value.Path != fr.module.file || fr.arguments[n.Text()].Location != value.Location {
		value.Location = fr.locate(n)
	}
	return value
}

func (f *ConstantFolder) foldByKind(fr *frame, n node) Value {
	switch n.Kind() {
	case "none":
		return newConstant(nil)
	case "true", "false":
		return newConstant(n.Kind() == "true")
	case "integer", "float", "unary_operator":
		return parseNumber(n.Text())
	case "string":
		return f.foldString(fr, n)
	case "concatenated_string":
		return concatenate(f.foldItems(fr, n.Parts()).Items...)
	case "identifier":
		return f.lookUpName(fr, n)
	case "attribute":
		return f.foldAttribute(f.fold(fr, n.First()), n.Last().Text())
	case "list_splat", "parenthesized_list_splat": // the grammar can bind the star of *a.b() to a alone
		return f.fold(fr, n.First())
	case "tuple", "list", "expression_list":
		return limitSize(f.foldItems(fr, n.Parts()))
	case "dictionary":
		return f.foldDictionary(fr, n)
	case "list_comprehension", "generator_expression":
		return f.foldComprehension(fr, n)
	case "subscript":
		return f.foldSubscript(fr, n)
	case "binary_operator":
		return f.foldBinaryOperator(fr, n)
	case "call":
		return f.foldCall(fr, n)
	default:
		return unknown
	}
}

func parseNumber(text string) Value {
	if integer, err := strconv.ParseInt(text, 0, 64); err == nil {
		return newConstant(ast.Number(strconv.FormatInt(integer, 10)))
	}
	// ParseFloat also takes the names inf and nan.
	if float, err := strconv.ParseFloat(text, 64); err == nil && !strings.ContainsAny(text, "nN") {
		return newConstant(ast.Number(strconv.FormatFloat(float, 'g', -1, 64)))
	}
	return unknown
}

func (f *ConstantFolder) foldString(fr *frame, n node) Value {
	texts, interpolations, isText := n.StringPieces()
	if !isText {
		return unknown
	}
	pieces := []Value{newConstant(texts[0])}
	for i, interpolation := range interpolations {
		if len(interpolation.Parts()) != 1 || interpolation.Has("=") {
			return unknown
		}
		pieces = append(pieces, f.fold(fr, interpolation.First()), newConstant(texts[i+1]))
	}
	return concatenate(pieces...)
}

// concatenate joins strings. A path that comes first stays a path.
func concatenate(pieces ...Value) Value {
	pieces = slices.DeleteFunc(pieces, func(piece Value) bool { return piece.Literal == "" })
	var joined strings.Builder
	for i, piece := range pieces {
		text, ok := piece.asString()
		if i == 0 && piece.Kind == Path {
			text, ok = piece.Name, true
		}
		joined.WriteString(text)
		if !ok || joined.Len() > limits.FoldSize {
			return unknown
		}
	}
	if len(pieces) > 0 && pieces[0].Kind == Path {
		return newPath(joined.String(), pieces[0].FromFile)
	}
	return newConstant(joined.String())
}

func (f *ConstantFolder) foldItems(fr *frame, parts []node) Value {
	sequence := Value{Kind: Sequence}
	for _, part := range parts {
		item := f.fold(fr, part)
		if part.IsStarred() {
			sequence.extend(item)
		} else {
			sequence.Items = append(sequence.Items, item)
		}
	}
	return sequence
}

// foldDictionary folds only the keys.
func (f *ConstantFolder) foldDictionary(fr *frame, n node) Value {
	mapping := Value{Kind: Mapping}
	for _, part := range n.Parts() {
		if part.Kind() == "pair" {
			mapping.Items = append(mapping.Items, f.fold(fr, part.First()))
			continue
		}
		unpacked := f.fold(fr, part.First())
		if unpacked.Kind == Mapping {
			unpacked.Kind = Sequence
		}
		mapping.extend(unpacked)
	}
	return limitSize(mapping)
}

func (f *ConstantFolder) foldComprehension(fr *frame, n node) Value {
	parts := n.Parts()
	if len(parts) != 2 || len(parts[1].Parts()) != 2 || parts[1].Has("async") {
		return unknown
	}
	iterable := f.fold(fr, parts[1].Last())
	if iterable.Kind != Sequence || iterable.Partial {
		return unknown
	}
	sequence := Value{Kind: Sequence}
	for _, item := range iterable.Items {
		inner := newFrame(fr.module, nil, fr)
		if !f.takeStep() || !inner.bindTarget(parts[1].First(), item) {
			return unknown
		}
		sequence.Items = append(sequence.Items, f.fold(inner, parts[0]))
	}
	return limitSize(sequence)
}

// bindTarget binds a comprehension's variables, and reports whether value matches their structure.
func (fr *frame) bindTarget(target node, value Value) bool {
	if target.Kind() == "identifier" {
		fr.arguments[target.Text()] = value
		return true
	}
	targets := target.Parts()
	if !slices.Contains([]string{"pattern_list", "tuple_pattern", "list_pattern"}, target.Kind()) ||
		value.Kind != Sequence || value.Partial || len(value.Items) != len(targets) {
		return false
	}
	for i, inner := range targets {
		if !fr.bindTarget(inner, value.Items[i]) {
			return false
		}
	}
	return true
}

func (f *ConstantFolder) foldSubscript(fr *frame, n node) Value {
	receiver := f.fold(fr, n.First())
	i, ok := f.fold(fr, n.Last()).asInteger()
	if i < 0 {
		i += len(receiver.Items)
	}
	if !ok || n.Has(",") || receiver.Kind != Sequence || receiver.Partial || i < 0 || i >= len(receiver.Items) {
		return unknown
	}
	return receiver.Items[i]
}

func (f *ConstantFolder) foldBinaryOperator(fr *frame, n node) Value {
	if !n.Has("/") && !n.Has("+") {
		return unknown
	}
	left, right := f.fold(fr, n.First()), f.fold(fr, n.Last())
	switch {
	case n.Has("/") && (left.Kind == Path || right.Kind == Path):
		return joinPaths(left, right)
	case n.Has("/"):
		return unknown
	case left.Kind == Sequence || right.Kind == Sequence:
		sum := Value{Kind: Sequence}
		sum.extend(left)
		sum.extend(right)
		return limitSize(sum)
	default:
		return concatenate(left, right)
	}
}
