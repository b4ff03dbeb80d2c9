package jinja

import (
	"reflect"

	structures "github.com/nikolalohinski/gonja/v2/builtins/control_structures"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/tokens"
)

// walker traverses a syntax tree bottom-up. It uses reflection because gonja's set, with and filter statements keep
// their children in private fields. TestGonjaPrivateFields fails when those fields change.
type walker struct {
	// updateNode is called once with the pointer to each node, and may modify the node.
	updateNode func(node any)
	// replaceExpression returns the expression to store in place of one whose value is used.
	replaceExpression func(nodes.Expression) nodes.Expression
	visited           map[any]bool
}

func (w *walker) walkValue(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		w.walkPointer(value)
	case reflect.Interface:
		w.walkValue(value.Elem())
		if expression, ok := reflect.TypeAssert[nodes.Expression](value); ok {
			value.Set(reflect.ValueOf(w.replaceExpression(expression)))
		}
	case reflect.Slice:
		for i := range value.Len() {
			w.walkValue(value.Index(i))
		}
	case reflect.Map:
		for key, element := range value.Seq2() {
			settable := reflect.New(element.Type()).Elem()
			settable.Set(element)
			w.walkValue(settable)
			value.SetMapIndex(key, settable)
		}
	default:
	}
}

func (w *walker) walkPointer(pointer reflect.Value) {
	node := pointer.Interface()
	if _, isToken := node.(*tokens.Token); isToken || pointer.Elem().Kind() != reflect.Struct || w.visited[node] {
		return
	}
	w.visited[node] = true
	for field, value := range pointer.Elem().Fields() {
		settable := reflect.NewAt(field.Type, value.Addr().UnsafePointer()).Elem()
		if isTypeSwitched(node, field.Name) {
			settable = settable.Elem() // Walk the child without replacing it.
		}
		w.walkValue(settable)
	}
	w.updateNode(node)
}

// isTypeSwitched reports whether gonja inspects the Go type of the expression in a node's field.
func isTypeSwitched(node any, fieldName string) bool {
	switch node.(type) {
	case *nodes.Call:
		return fieldName == "Func"
	case *structures.SetControlStructure:
		return fieldName == "target"
	default:
		return false
	}
}
