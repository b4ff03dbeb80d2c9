package jinja

import (
	"fmt"
	"reflect"

	structures "github.com/nikolalohinski/gonja/v2/builtins/control_structures"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/tokens"
)

// The names of the internal filters are not valid identifiers, so a template cannot call them.
const (
	valueFilter    = "(value)"
	itemFilter     = "(item)"
	operatorFilter = "(operator)"
)

// rewriteTemplate instruments a parsed template. Each value that is printed, copied or combined passes through a
// filter that charges its size to g, each body that can repeat is guarded, and an undefined value becomes an error.
func rewriteTemplate(root *nodes.Template, g *guard) {
	w := walker{
		updateNode: func(node any) {
			instrumentStatement(node, g)
			instrumentValues(node)
		},
		replaceExpression: makeStrict,
		visited:           map[any]bool{},
	}
	w.walkValue(reflect.ValueOf(root))
}

// makeStrict wraps the expressions that can produce or test an undefined value.
func makeStrict(expression nodes.Expression) nodes.Expression {
	switch node := expression.(type) {
	case *nodes.Name, *nodes.GetAttribute, *nodes.GetItem, *nodes.FilteredExpression:
		return strictExpression{node}
	case *nodes.Call:
		return newStrictCall(node)
	case *nodes.TestExpression:
		return lenientTest{node}
	case *nodes.Undefined: // The default value of a macro parameter that declares none.
		err := fmt.Errorf(`parameter "%s" was not provided`, node.Location.Val)
		return &nodes.Error{Location: node.Location, Error: err}
	default:
		return expression
	}
}

func instrumentStatement(node any, g *guard) {
	switch node := node.(type) {
	case *nodes.Template:
		for _, block := range node.Blocks {
			guardBody(block, g)
		}
	case *structures.ForControlStructure:
		guardBody(node.BodyWrapper, g)
	case *structures.MacroControlStructure:
		guardBody(node.Wrapper, g)
	case *nodes.ControlStructureBlock:
		if statement, ok := node.ControlStructure.(exec.ControlStructure); ok {
			node.ControlStructure = locatedStatement{statement}
		}
	}
}

func guardBody(body *nodes.Wrapper, g *guard) {
	statement := locatedStatement{guardedBody{new(*body), g}}
	body.Nodes = []nodes.Node{&nodes.ControlStructureBlock{Location: body.Location, ControlStructure: statement}}
}

func instrumentValues(node any) {
	switch node := node.(type) {
	case *nodes.Output:
		node.Expression = addFilter(valueFilter, node.Expression)
		node.Alternative = addFilter(valueFilter, node.Alternative)
	case *nodes.List:
		addFilterToAll(itemFilter, node.Val, nil)
	case *nodes.Tuple:
		addFilterToAll(itemFilter, node.Val, nil)
	case *nodes.Pair:
		node.Value = addFilter(valueFilter, node.Value)
	case *nodes.GetSlice:
		node.Node = addFilter(valueFilter, node.Node)
	case *nodes.Call:
		addFilterToAll(valueFilter, node.Args, node.Kwargs)
		if method, ok := node.Func.(*nodes.GetAttribute); ok {
			method.Node = addFilter(valueFilter, method.Node)
		}
	case *nodes.FilterCall:
		addFilterToAll(valueFilter, node.Args, node.Kwargs)
	case *nodes.FilteredExpression:
		rewriteFilterChain(node)
	case *nodes.BinaryExpression:
		rewriteOperator(node)
	}
}

// rewriteFilterChain inserts valueFilter before each filter. The default filter is exempt,
// because an undefined input would end the chain before that filter could replace it.
func rewriteFilterChain(node *nodes.FilteredExpression) {
	var chain []*nodes.FilterCall
	for _, filter := range node.Filters {
		if filter.Name != "default" && filter.Name != "d" {
			chain = append(chain, &nodes.FilterCall{Name: valueFilter})
		}
		chain = append(chain, filter)
	}
	node.Filters = chain
}

// rewriteOperator rewrites `a * b` in place as `true and a | (operator)(b, tokens.Multiply, "*")`.
func rewriteOperator(node *nodes.BinaryExpression) {
	operator := node.Operator.Token
	if operator.Type == tokens.And || operator.Type == tokens.Or {
		return
	}
	call := &nodes.FilterCall{Name: operatorFilter, Args: []nodes.Expression{
		node.Right,
		&nodes.Integer{Location: operator, Val: int(operator.Type)},
		&nodes.String{Location: operator, Val: operator.Val},
	}}
	and := *operator
	and.Type, and.Val = tokens.And, "and"
	*node = nodes.BinaryExpression{
		Left:     &nodes.Bool{Location: node.Left.Position(), Val: true},
		Operator: &nodes.BinOperator{Token: &and},
		Right:    &nodes.FilteredExpression{Expression: node.Left, Filters: []*nodes.FilterCall{call}},
	}
}

func addFilter(filter string, expression nodes.Expression) nodes.Expression {
	if expression == nil {
		return nil
	}
	return &nodes.FilteredExpression{Expression: expression, Filters: []*nodes.FilterCall{{Name: filter}}}
}

func addFilterToAll(filter string, positional []nodes.Expression, named map[string]nodes.Expression) {
	for i, expression := range positional {
		positional[i] = addFilter(filter, expression)
	}
	for name, expression := range named {
		named[name] = addFilter(filter, expression)
	}
}
