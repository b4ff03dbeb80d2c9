package python

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/parser/python"
)

// AnalyzeUsage returns {functions, entries, calls, imports, imports_all} for one module, as python.usage documents.
// It lists only the calls of a function or method named in callees. Its error is a [*document.ReadError].
func AnalyzeUsage(text *document.Text, callees []string, lim *limits.Limits) (*ast.Term, error) {
	root, err := python.ParseModule(text, document.Unicode, lim)
	if err != nil {
		return nil, err
	}
	usage := usageCollector{file: analyzeScopes(root), callees: callees, maxDepth: lim.Nesting}
	for n, s := range usage.file.walk() {
		if s.depth > lim.Nesting {
			return nil, document.NewNestingError(s.node.Position(), lim)
		}
		usage.visit(n, s)
	}
	return ast.ObjectTerm(
		terms.TermField("functions", ast.ArrayTerm(usage.functions...)),
		terms.TermField("entries", ast.ArrayTerm(usage.entries...)),
		terms.TermField("calls", ast.ArrayTerm(usage.calls...)),
		terms.TermField("imports", ast.ArrayTerm(usage.imports...)),
		terms.Field("imports_all", usage.hasStarImport),
	), nil
}

// usageCollector builds the lists of [AnalyzeUsage] from the nodes in source order.
type usageCollector struct {
	file     *sourceFile
	callees  []string
	maxDepth int

	functions, entries, calls, imports []*ast.Term
	hasStarImport                      bool
	// lastFunction is the most recent top-level function, or nil.
	lastFunction *node
	// declaredNames contains the names of all scopes. It is built on first use.
	declaredNames map[string]bool
}

func (u *usageCollector) visit(n node, s *scope) {
	switch n.Kind() {
	case "wildcard_import":
		u.hasStarImport = true
	case "import_statement":
		for _, module := range n.Parts() {
			u.addImport(n, module)
		}
	case "import_from_statement":
		u.addImport(n, n.First())
	case "function_definition":
		u.addFunction(n)
	case "pair":
		u.addEntry(n, s)
	case "call":
		u.addCall(n, s)
	}
}

func (u *usageCollector) addImport(statement, module node) {
	u.imports = append(u.imports, buildPositionedObject(statement, terms.Field("module", module.ImportedName())))
}

func (u *usageCollector) addFunction(function node) {
	parent := function.Parent()
	if parent.Kind() == "decorated_definition" {
		parent = parent.Parent()
	}
	if parent != u.file.top.node {
		return
	}
	u.lastFunction = &function
	u.functions = append(u.functions, buildPositionedObject(function,
		terms.Field("name", function.First().Text()),
		terms.TermField("decorators", terms.ArrayOf(function.Decorators(), ast.StringTerm))))
}

func (u *usageCollector) addEntry(pair node, s *scope) {
	key, isString := pair.First().ConstantString()
	if !isString || pair.Parent().Kind() != "dictionary" {
		return
	}
	always := ast.InternedNullTerm
	result := evaluateResultTruth(pair.Last(), s, u.maxDepth)
	if result != unknownTruth {
		always = ast.InternedTerm(result == alwaysTrue)
	}
	u.entries = append(u.entries, buildPositionedObject(pair, terms.Field("key", key), terms.TermField("always", always)))
}

func (u *usageCollector) addCall(call node, s *scope) {
	dottedName := call.First().CalledName()
	name := dottedName[strings.LastIndexByte(dottedName, '.')+1:]
	if !slices.Contains(u.callees, name) {
		return
	}
	var args []*ast.Term
	keywords := ast.NewObject()
	afterUnpacking := false // later positional arguments have no known index
	for _, argument := range call.Child("argument_list").Parts() {
		switch {
		case argument.Kind() == "keyword_argument":
			key := ast.StringTerm(argument.First().Text())
			if keywords.Get(key) == nil {
				keywords.Insert(key, u.describeArgument(argument.Last(), s))
			}
		case strings.HasPrefix(argument.Text(), "*"):
			afterUnpacking = true
		case !afterUnpacking:
			args = append(args, u.describeArgument(argument, s))
		}
	}
	function := ""
	if u.lastFunction != nil && u.lastFunction.Contains(call) {
		function = u.lastFunction.First().Text()
	}
	u.calls = append(u.calls, buildPositionedObject(call,
		terms.Field("name", name), terms.Field("function", function),
		terms.TermField("args", ast.ArrayTerm(args...)), terms.TermField("keywords", ast.NewTerm(keywords))))
}

// describeArgument returns {strings}, and for an identifier also {name, bound}.
func (u *usageCollector) describeArgument(argument node, s *scope) *ast.Term {
	argument = argument.Unwrapped()
	items := []node{argument}
	if argument.Kind() == "list" || argument.Kind() == "tuple" {
		items = argument.Parts()
	}
	var literals []*ast.Term
	for _, item := range items {
		if text, ok := item.ConstantString(); ok {
			literals = append(literals, ast.StringTerm(text))
		}
	}
	stringsField := terms.TermField("strings", ast.ArrayTerm(literals...))
	if argument.Kind() != "identifier" {
		return ast.ObjectTerm(stringsField)
	}
	name := argument.Text()
	return ast.ObjectTerm(stringsField, terms.Field("name", name), terms.Field("bound", u.classifyName(name, s)))
}

// classifyName returns where name, as used in s, is declared: module, local, elsewhere or nowhere.
func (u *usageCollector) classifyName(name string, s *scope) string {
	declaring := s.findDeclaringScope(name)
	switch {
	case declaring == u.file.top:
		return "module"
	case declaring != nil:
		return "local"
	case u.isDeclaredInAnyScope(name):
		return "elsewhere"
	default:
		return "nowhere"
	}
}

func (u *usageCollector) isDeclaredInAnyScope(name string) bool {
	if u.declaredNames == nil {
		u.declaredNames = map[string]bool{}
		for _, s := range u.file.scopes {
			for declared := range s.declarations {
				u.declaredNames[declared] = true
			}
		}
	}
	return u.declaredNames[name]
}

// buildPositionedObject returns an object with fields, and the line and column of n.
func buildPositionedObject(n node, fields ...[2]*ast.Term) *ast.Term {
	position := n.Position()
	fields = append(fields, terms.Field("line", int(position.Line)), terms.Field("column", int(position.Column)))
	return ast.ObjectTerm(fields...)
}
