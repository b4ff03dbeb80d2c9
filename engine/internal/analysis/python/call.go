package python

import (
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func (f *ConstantFolder) foldCall(fr *frame, n node) Value {
	var callee Value
	calleeNode := n.First().Unwrapped()
	if calleeNode.Kind() == "attribute" {
		receiver, name := f.fold(fr, calleeNode.First()), calleeNode.Last().Text()
		if receiver.Kind == Path {
			return f.foldPathMethod(receiver, name, f.foldArguments(fr, n.Last()).Items)
		}
		callee = f.foldAttribute(receiver, name)
	} else {
		callee = f.fold(fr, calleeNode)
	}
	if callee.Kind != Reference {
		return Value{Kind: Unknown, Unreadable: callee.Unreadable}
	}
	call := f.foldArguments(fr, n.Last())
	callee.Location = fr.locate(n)
	call.Callee = &callee
	switch {
	case callee.isDefinitionOf("function"):
		return f.foldFunctionCall(callee.Definition, call)
	case callee.Definition == nil && isStandardLibrary(callee.Name):
		return f.foldStandardCall(callee.Name, call)
	default:
		return limitSize(call)
	}
}

func (f *ConstantFolder) foldArguments(fr *frame, list node) Value {
	if list.Kind() == "generator_expression" {
		return Value{Kind: Call, Items: []Value{f.fold(fr, list)}}
	}
	var positional []node
	call := Value{Kind: Call}
	for _, part := range list.Parts() {
		switch part.Kind() {
		case "keyword_argument":
			call.Keywords = append(call.Keywords, Keyword{part.First().Text(), f.fold(fr, part.Last())})
		case "dictionary_splat":
			call.Partial = true
		default:
			positional = append(positional, part)
		}
	}
	call.extend(f.foldItems(fr, positional))
	return call
}

func isStandardLibrary(name string) bool {
	module, _, _ := strings.Cut(name, ".")
	return module == "builtins" || module == "os" || module == "pathlib"
}

// foldStandardCall folds a call into Python's standard library.
func (f *ConstantFolder) foldStandardCall(name string, call Value) Value {
	if call.Partial || len(call.Keywords) > 0 {
		return unknown
	}
	onlyArgument := unknown
	if len(call.Items) == 1 {
		onlyArgument = call.Items[0]
	}
	switch name {
	case "pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "pathlib.PurePosixPath", "os.path.join":
		return joinPaths(call.Items...)
	case "os.path.dirname":
		return parentPath(joinPaths(onlyArgument))
	case "os.path.abspath", "os.path.realpath":
		return f.foldPathMethod(joinPaths(onlyArgument), strings.TrimPrefix(name, "os.path."), nil)
	case "builtins.str", "os.fspath":
		return concatenate(onlyArgument)
	case "builtins.tuple", "builtins.list":
		if len(call.Items) == 0 {
			return Value{Kind: Sequence}
		}
		if onlyArgument.Kind == Sequence {
			return onlyArgument
		}
	}
	return unknown
}

// foldFunctionCall folds a call of a function that has no control flow or side effects.
func (f *ConstantFolder) foldFunctionCall(function *Definition, call Value) Value {
	if call.Partial || !function.scope.isStraightLine() {
		return unknown
	}
	return f.foldFunctionBody(function, call)
}

// foldFunctionBody binds the arguments of call, and folds the function's only return statement.
func (f *ConstantFolder) foldFunctionBody(function *Definition, call Value) Value {
	s := function.scope
	if !s.isPlainFunction() || len(s.returns) != 1 || s.returns[0].Parent() != s.body || f.callDepth >= limits.FoldCalls {
		return unknown
	}
	f.callDepth++
	defer func() { f.callDepth-- }()
	fr := function.newCallFrame()
	if !f.bindArguments(fr, call) {
		return unknown
	}
	return f.foldReturn(fr, s.returns[0])
}

func (f *ConstantFolder) foldReturn(fr *frame, statement node) Value {
	if statement.First().Kind() == "" {
		return Value{Kind: Constant, Location: fr.locate(statement)}
	}
	return f.fold(fr, statement.First())
}

// bindArguments assigns the arguments of call to the frame's parameters, and reports whether they match.
func (f *ConstantFolder) bindArguments(fr *frame, call Value) bool {
	args, keywords := call.Items, slices.Clone(call.Keywords)
	for _, p := range fr.scope.parameters {
		keywordIndex := slices.IndexFunc(keywords, func(k Keyword) bool { return k.Name == p.name })
		switch {
		case p.starCount == 1:
			fr.arguments[p.name] = limitSize(Value{Kind: Sequence, Items: args})
			args = nil
		case p.starCount == 2:
			keywords = nil
		case !p.keywordOnly && len(args) > 0:
			fr.arguments[p.name] = args[0]
			args = args[1:]
		case keywordIndex >= 0:
			fr.arguments[p.name] = keywords[keywordIndex].Value
			keywords = slices.Delete(keywords, keywordIndex, keywordIndex+1)
		case p.defaultValue != nil:
			fr.arguments[p.name] = f.fold(fr.outer, *p.defaultValue)
		default:
			return false
		}
	}
	return len(args)+len(keywords) == 0
}
