package python

import "strings"

type parameter struct {
	identifier node
	name       string
	// starCount is 1 for *args and 2 for **kwargs.
	starCount    int
	keywordOnly  bool
	defaultValue *node
}

// parseParameters returns the parameters of a function or a lambda, and none for any other node.
func parseParameters(function node) (parameters []parameter) {
	list := function.Child("parameters")
	if function.Kind() == "lambda" {
		list = function.Child("lambda_parameters")
	}
	keywordOnly := false
	for _, part := range list.Parts() {
		identifier := part
		for identifier.Kind() != "identifier" && identifier.Kind() != "" {
			identifier = identifier.First()
		}
		starCount := len(part.Text()) - len(strings.TrimLeft(part.Text(), "*"))
		p := parameter{identifier: identifier, name: identifier.Text(), starCount: starCount, keywordOnly: keywordOnly}
		if part.Has("=") {
			p.defaultValue = new(part.Last())
		}
		if p.name != "" {
			parameters = append(parameters, p)
		}
		keywordOnly = keywordOnly || starCount > 0
	}
	return parameters
}

// isPlainFunction reports whether a call returns what the body returns.
func (s *scope) isPlainFunction() bool {
	return s.isFunction() && !s.isDecorated() && !s.isGenerator && !s.node.Has("async")
}

// isStraightLine reports whether a body is only a docstring, imports, assignments and a final return.
func (s *scope) isStraightLine() bool {
	for _, statement := range s.body.Parts() {
		switch statement.Kind() {
		case "import_statement", "import_from_statement", "return_statement":
		case "expression_statement":
			kind := statement.First().Kind()
			if kind != "assignment" && kind != "string" {
				return false
			}
		default:
			return false
		}
	}
	return s.body.Last().Kind() == "return_statement"
}

// Signature describes a function without folding it.
type Signature struct {
	// Required names the parameters that have no default.
	Required []string
	// Returns counts the return statements.
	Returns   int
	Decorated bool
}

// Signature describes a definition whose kind is function.
func (d *Definition) Signature() Signature {
	signature := Signature{Returns: len(d.scope.returns), Decorated: d.scope.isDecorated()}
	for _, p := range d.scope.parameters {
		if p.starCount == 0 && p.defaultValue == nil {
			signature.Required = append(signature.Required, p.name)
		}
	}
	return signature
}

// FoldCall returns the result of calling function with no arguments. Its body may contain any statements, but must have
// exactly one return, at its top level.
func (f *ConstantFolder) FoldCall(function Value) Value {
	if !function.isDefinitionOf("function") {
		return withDefaultLocation(unknown, function)
	}
	return withDefaultLocation(f.foldFunctionBody(function.Definition, Value{}), function)
}

// FoldReturns returns every value that function can return, for any arguments.
func (f *ConstantFolder) FoldReturns(function Value) (values []Value) {
	if !function.isDefinitionOf("function") || !function.Definition.scope.isPlainFunction() {
		return []Value{{Kind: Unknown, Location: function.Location}}
	}
	fr := function.Definition.newCallFrame()
	for _, statement := range fr.scope.returns {
		if statement.First().Unwrapped().Kind() != "conditional_expression" {
			values = append(values, f.foldReturn(fr, statement))
			continue
		}
		for pending := []node{statement.First()}; len(pending) > 0; pending = pending[1:] {
			n := pending[0].Unwrapped()
			if n.Kind() == "conditional_expression" {
				pending = append(pending, n.First(), n.Last())
			} else {
				values = append(values, f.fold(fr, n))
			}
		}
	}
	return values
}
