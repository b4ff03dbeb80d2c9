package terms_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

type child struct {
	Name string `json:"name"`
}

type parent struct {
	child
	Count  int              `json:"count"`
	Nested *child           `json:"nested"`
	List   []child          `json:"list"`
	ByKey  map[string]child `json:"by_key"`
}

func TestDecodeFillsFieldsAndKeepsDefaults(t *testing.T) {
	actual := parent{Count: 7}
	err := terms.Decode(ast.MustParseTerm(`{"name": "a\u0001", "count": null, "list": {{"name": "b"}}}`), &actual)
	expected := parent{child: child{"a\x01"}, Count: 7, List: []child{{"b"}}}
	if err != nil || !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %+v, %v; expected %+v", actual, err, expected)
	}
}

func TestDecodeRejectsUnknownKeysAtAnyDepth(t *testing.T) {
	for source, knownKeys := range map[string][]string{
		`{"Name": "a"}`:                    {"name", "count", "nested", "list", "by_key"},
		`{"nested": {"Name": "a"}}`:        {"name"},
		`{"list": [{"Name": "a"}]}`:        {"name"},
		`{"by_key": {"k": {"Name": "a"}}}`: {"name"},
	} {
		err := terms.Decode(ast.MustParseTerm(source), &parent{})
		keyErr, ok := errors.AsType[*terms.UnknownKeyError](err)
		if !ok || !slices.Equal(keyErr.KnownKeys, knownKeys) || err.Error() != `json: unknown field "Name"` {
			t.Errorf("%s: got %#v", source, err)
		}
		if err := terms.DecodeSubset(ast.MustParseTerm(source), &parent{}); err != nil {
			t.Errorf("%s: DecodeSubset returned %v", source, err)
		}
	}
}

func TestDecodeRejectsWrongTypes(t *testing.T) {
	for source, field := range map[string]string{
		`"a"`:                     "",
		`{"count": 1.5}`:          "count",
		`{"list": {}}`:            "list",
		`{"nested": {"name": 1}}`: "nested.name",
	} {
		err := terms.Decode(ast.MustParseTerm(source), &parent{})
		if typeErr, ok := errors.AsType[*terms.TypeError](err); !ok || typeErr.Field != field {
			t.Errorf("%s: got %v, expected a type error at %q", source, err, field)
		}
	}
}
