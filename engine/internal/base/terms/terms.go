// Package terms builds, encodes and decodes Rego terms.
package terms

import (
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
)

// String returns an argument that is declared as a string.
func String(arg *ast.Term) string { return string(arg.Value.(ast.String)) }

// Items returns the items of an argument that is declared as an array.
func Items(arg *ast.Term) []*ast.Term {
	array := arg.Value.(*ast.Array)
	items := make([]*ast.Term, array.Len())
	for i := range items {
		items[i] = array.Elem(i)
	}
	return items
}

// Strings returns the items of an array argument, all of which must be strings.
func Strings(arg *ast.Term) ([]string, error) {
	var texts []string
	for _, item := range Items(arg) {
		text, ok := item.Value.(ast.String)
		if !ok {
			return nil, fmt.Errorf("every item must be of type string, not %s", ast.ValueName(item.Value))
		}
		texts = append(texts, string(text))
	}
	return texts, nil
}

// StringField returns the member of object at key, and whether it is a string.
func StringField(object *ast.Term, key string) (string, bool) {
	member := object.Get(ast.InternedTerm(key))
	if member != nil {
		text, ok := member.Value.(ast.String)
		return string(text), ok
	}
	return "", false
}

// IntField returns the member of object at key, and whether it is an integer.
func IntField(object *ast.Term, key string) (int, bool) {
	member := object.Get(ast.InternedTerm(key))
	if member != nil {
		number, _ := member.Value.(ast.Number)
		return number.Int()
	}
	return 0, false
}

// Field returns a key-value pair for [ast.ObjectTerm].
func Field[V string | int | bool](key string, value V) [2]*ast.Term {
	return ast.InternedItem(key, value)
}

// TermField is like [Field], for a value that is already a term.
func TermField(key string, value *ast.Term) [2]*ast.Term {
	return ast.Item(ast.InternedTerm(key), value)
}

// ArrayOf returns the array of convert's results.
func ArrayOf[T any](items []T, convert func(T) *ast.Term) *ast.Term {
	terms := make([]*ast.Term, len(items))
	for i, item := range items {
		terms[i] = convert(item)
	}
	return ast.ArrayTerm(terms...)
}

// Collection is a Rego array or set.
type Collection interface {
	Foreach(visit func(*ast.Term))
	Iter(visit func(*ast.Term) error) error
}

// KeyText returns an object key or an array index as an unquoted string.
func KeyText(key *ast.Term) string {
	if text, ok := key.Value.(ast.String); ok {
		return string(text)
	}
	return key.String()
}
