package python

import "slices"

// ListAncestry returns a class and its ancestors, nearest first. An ancestor that cannot be resolved is unknown,
// or a reference without a definition.
func (f *ConstantFolder) ListAncestry(class Value) []Value {
	var postorder []Value
	visited := map[*scope]bool{}
	var visit func(Value) Value
	visit = func(class Value) Value {
		if !class.isDefinitionOf("class") {
			if class.Kind != Reference || class.Definition != nil {
				class = Value{Kind: Unknown, Location: class.Location}
			}
			postorder = append(postorder, class)
			return class
		}
		definition := class.Definition
		if visited[definition.scope] {
			return class
		}
		visited[definition.scope] = true
		for _, base := range slices.Backward(listBases(definition.scope.node)) {
			value := f.recurse(func() Value { return visit(f.fold(definition.outer, base)) })
			if value.Path == "" { // a limit was reached before the base was visited
				postorder = append(postorder, Value{Kind: Unknown, Location: definition.Location})
			}
		}
		postorder = append(postorder, class)
		return class
	}
	visit(class)
	slices.Reverse(postorder)
	return postorder
}

// listBases returns the expressions of a class's bases, without their type arguments.
func listBases(class node) (bases []node) {
	for _, argument := range class.Child("argument_list").Parts() {
		switch argument.Kind() {
		case "keyword_argument":
		case "subscript":
			bases = append(bases, argument.First())
		default:
			bases = append(bases, argument)
		}
	}
	return bases
}

// FoldClassAttribute returns the value of a class attribute, from the nearest ancestor in the import roots that sets it.
func (f *ConstantFolder) FoldClassAttribute(class Value, name string) Value {
	for _, ancestor := range f.ListAncestry(class) {
		if !ancestor.isDefinitionOf("class") {
			continue
		}
		if value, isBound := f.lookUpInFrame(ancestor.Definition.newCallFrame(), name, nil); isBound {
			return withDefaultLocation(value, ancestor)
		}
	}
	return Value{Kind: Missing, Name: "attribute", Location: class.Location}
}
