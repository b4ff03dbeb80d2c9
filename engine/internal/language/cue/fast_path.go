package cue

import (
	"regexp"
	"slices"

	"cuelang.org/go/cue"
	cueast "cuelang.org/go/cue/ast"
	cueliteral "cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/unicode/norm"
)

// fastPath recognizes valid values about 100 times faster than CUE, for definitions that consist only of types,
// literals, bounds, and optional or required fields. It never rejects: CUE validates whatever it does not accept.
type fastPath struct {
	kinds cue.Kind
	// test is nil if every value of those kinds is valid.
	test func(ast.Value) bool
}

const compositeKinds = cue.StructKind | cue.ListKind

func (s *fastPath) accepts(value ast.Value) bool {
	return s != nil && s.kinds&kindOf(value) != 0 && (s.test == nil || s.test(value))
}

// fastPathCompiler compiles CUE syntax to fast paths. Each method returns nil for unsupported syntax.
type fastPathCompiler struct {
	declared map[string][]cueast.Expr
	// inProgress contains the definitions that are being compiled, so that a recursive one is left to CUE.
	inProgress []string
}

func compileFastPath(files []*cueast.File, name string) *fastPath {
	compiler := fastPathCompiler{declared: map[string][]cueast.Expr{}}
	for _, file := range files {
		for _, declaration := range file.Decls {
			switch declaration := declaration.(type) {
			case *cueast.Package, *cueast.ImportDecl:
			case *cueast.LetClause: // affects only the definitions that use it, unless it shadows a definition
				if declaration.Ident.Name[0] == '#' {
					return nil
				}
			case *cueast.Field:
				label, ok := declaration.Label.(*cueast.Ident)
				if !ok || label.Name[0] != '#' {
					return nil
				}
				compiler.declared[label.Name] = append(compiler.declared[label.Name], declaration.Value)
			default:
				return nil
			}
		}
	}
	return compiler.compileDefinition(name)
}

func (c fastPathCompiler) compileDefinition(name string) *fastPath {
	if len(c.declared[name]) != 1 || slices.Contains(c.inProgress, name) {
		return nil
	}
	c.inProgress = append(slices.Clip(c.inProgress), name)
	return c.compileExpr(c.declared[name][0])
}

var predeclaredKinds = map[string]cue.Kind{
	"_": cue.TopKind, "string": cue.StringKind, "int": cue.IntKind, "number": cue.NumberKind, "bool": cue.BoolKind,
}

func (c fastPathCompiler) compileExpr(expr cueast.Expr) *fastPath {
	switch expr := expr.(type) {
	case *cueast.ParenExpr:
		return c.compileExpr(expr.X)
	case *cueast.Ident:
		if kinds, ok := predeclaredKinds[expr.Name]; ok && expr.Node == nil {
			return &fastPath{kinds: kinds}
		}
		if _, isFile := expr.Scope.(*cueast.File); isFile || expr.Scope == nil {
			return c.compileDefinition(expr.Name)
		}
	case *cueast.BasicLit:
		expected := parseScalar(expr)
		if expected != nil {
			return &fastPath{kindOf(expected), func(value ast.Value) bool { return value == expected }}
		}
	case *cueast.UnaryExpr:
		return compileBound(expr.Op, parseScalar(expr.X))
	case *cueast.BinaryExpr:
		return c.compileBinaryExpr(expr)
	case *cueast.ListLit:
		return c.compileList(expr.Elts)
	case *cueast.StructLit:
		return c.compileMapping(expr.Elts)
	}
	return nil
}

func parseScalar(expr cueast.Expr) ast.Value {
	basicLit, ok := expr.(*cueast.BasicLit)
	switch {
	case !ok:
	case basicLit.Kind == token.NULL:
		return ast.Null{}
	case basicLit.Kind == token.INT && regexp.MustCompile(`^(0|[1-9][0-9]*)$`).MatchString(basicLit.Value):
		return ast.Number(basicLit.Value)
	case basicLit.Kind == token.STRING && basicLit.Value[len(basicLit.Value)-1] != '\'':
		if text, err := cueliteral.Unquote(basicLit.Value); err == nil {
			return ast.String(text)
		}
	}
	return nil
}

func compileBound(operator token.Token, operand ast.Value) *fastPath {
	if source, ok := operand.(ast.String); ok && (operator == token.MAT || operator == token.NMAT) {
		if pattern, err := regexp.Compile(string(source)); err == nil {
			return &fastPath{cue.StringKind, func(value ast.Value) bool {
				return pattern.MatchString(string(value.(ast.String))) == (operator == token.MAT)
			}}
		}
	}
	allowed := map[token.Token][]int{token.LSS: {-1}, token.LEQ: {-1, 0}, token.GEQ: {0, 1}, token.GTR: {1}}[operator]
	if _, ok := operand.(ast.Number); !ok || allowed == nil {
		return nil
	}
	return &fastPath{cue.IntKind, func(value ast.Value) bool { return slices.Contains(allowed, value.Compare(operand)) }}
}

func (c fastPathCompiler) compileBinaryExpr(expr *cueast.BinaryExpr) *fastPath {
	left := c.compileExpr(expr.X)
	if hasErrorAlternative(expr) {
		return left
	}
	right := c.compileExpr(expr.Y)
	switch {
	case left == nil || right == nil || left.kinds&right.kinds&compositeKinds != 0: // two mappings or lists are left to CUE
		return nil
	case expr.Op == token.OR:
		return &fastPath{
			left.kinds | right.kinds,
			func(value ast.Value) bool { return left.accepts(value) || right.accepts(value) },
		}
	case expr.Op == token.AND:
		return &fastPath{
			left.kinds & right.kinds,
			func(value ast.Value) bool { return left.accepts(value) && right.accepts(value) },
		}
	default:
		return nil
	}
}

// hasErrorAlternative reports whether expr is X | error("..."), which allows the same values as X.
func hasErrorAlternative(expr *cueast.BinaryExpr) bool {
	call, ok := expr.Y.(*cueast.CallExpr)
	if !ok || expr.Op != token.OR {
		return false
	}
	name, ok := call.Fun.(*cueast.Ident)
	return ok && name.Name == "error" && name.Node == nil
}

func (c fastPathCompiler) compileList(elements []cueast.Expr) *fastPath {
	var fixed []*fastPath
	var rest *fastPath
	for _, element := range elements {
		ellipsis, isEllipsis := element.(*cueast.Ellipsis)
		switch {
		case !isEllipsis:
			fixed = append(fixed, c.compileExpr(element))
		case ellipsis.Type == nil:
			rest = &fastPath{kinds: cue.TopKind}
		default:
			rest = c.compileExpr(ellipsis.Type)
		}
	}
	if slices.Contains(fixed, nil) {
		return nil
	}
	return &fastPath{cue.ListKind, func(value ast.Value) bool {
		items, ok := value.(*ast.Array)
		if !ok || items.Len() < len(fixed) {
			return false
		}
		for i := range items.Len() {
			element := rest
			if i < len(fixed) {
				element = fixed[i]
			}
			if !element.accepts(items.Elem(i).Value) {
				return false
			}
		}
		return true
	}}
}

// mappingFastPath is closed unless it has "..." or a pattern, like any struct in a definition.
type mappingFastPath struct {
	fields   map[ast.Value]*fastPath
	required []*ast.Term
	patterns []*fastPath
	isOpen   bool
}

func (c fastPathCompiler) compileMapping(declarations []cueast.Decl) *fastPath {
	mapping := &mappingFastPath{fields: map[ast.Value]*fastPath{}}
	for _, declaration := range declarations {
		field, isField := declaration.(*cueast.Field)
		if ellipsis, isOpen := declaration.(*cueast.Ellipsis); isOpen && ellipsis.Type == nil {
			mapping.isOpen = true
		} else if !isField || !mapping.addField(field, c.compileExpr(field.Value)) {
			return nil
		}
	}
	return &fastPath{cue.StructKind, mapping.accepts}
}

func (m *mappingFastPath) addField(field *cueast.Field, value *fastPath) (isSupported bool) {
	if pattern, ok := field.Label.(*cueast.ListLit); ok && len(pattern.Elts) == 1 {
		key, _ := pattern.Elts[0].(*cueast.Ident)
		m.patterns = append(m.patterns, value)
		m.isOpen = true
		return key != nil && key.Name == "string" && key.Node == nil
	}
	name, isIdentifier, err := cueast.LabelName(field.Label)
	_, repeated := m.fields[ast.String(name)]
	m.fields[ast.String(name)] = value
	if field.Constraint == token.NOT {
		m.required = append(m.required, ast.StringTerm(name))
	}
	isData := err == nil && norm.NFC.IsNormalString(name) && (!isIdentifier || (name[0] != '#' && name[0] != '_'))
	return isData && !repeated && (field.Constraint == token.NOT || field.Constraint == token.OPTION)
}

func (m *mappingFastPath) accepts(value ast.Value) bool {
	object := value.(ast.Object)
	return !slices.ContainsFunc(m.required, func(key *ast.Term) bool { return object.Get(key) == nil }) &&
		!object.Until(func(key, member *ast.Term) bool {
			name, ok := key.Value.(ast.String)
			if !ok || !norm.NFC.IsNormalString(string(name)) { // CUE normalizes keys to NFC
				return true
			}
			field, declared := m.fields[key.Value]
			return (declared && !field.accepts(member.Value)) || (!declared && !m.isOpen) ||
				slices.ContainsFunc(m.patterns, func(pattern *fastPath) bool { return !pattern.accepts(member.Value) })
		})
}
