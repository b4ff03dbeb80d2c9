package terms

import (
	jsonv1 "encoding/json"
	"encoding/json/v2"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// UnknownKeyError is the error of [Decode] for an object key that matches no field of the struct.
type UnknownKeyError struct {
	Key string
	// KnownKeys lists the struct's keys in declaration order.
	KnownKeys []string
}

func (e *UnknownKeyError) Error() string { return fmt.Sprintf("json: unknown field %q", e.Key) }

// TypeError is the error of [Decode] for a value that does not fit its Go type. Its Field is the dotted path of
// the value, or "" for the term itself, and its Value is the JSON type name.
type TypeError = jsonv1.UnmarshalTypeError

// Decode stores term in target, matching object keys case-sensitively against the `json` tags of struct fields.
// An absent key or a null leaves a scalar field unchanged, so target can carry defaults. A set decodes as an array.
//
// It is the engine's one strict decoder: use it for builtins' options, process run specs and any other struct that
// a policy supplies. It returns an [*UnknownKeyError] for an unknown key at any depth, and a [*TypeError] for a value
// of the wrong type. To word these differently, match them with errors.AsType. Their default messages are part of
// findings, and so of the fingerprints in baselines.
func Decode[T any](term *ast.Term, target *T) error {
	if err := checkKeys(term, reflect.TypeFor[T]()); err != nil {
		return err
	}
	return DecodeSubset(term, target)
}

// DecodeSubset is like [Decode], but ignores unknown keys. Use it to read some of the fields of a larger result.
func DecodeSubset[T any](term *ast.Term, target *T) error {
	encoded, err := EncodeJSON(term.Value)
	if err != nil {
		return err
	}
	// The v1 options select the handling of null and the error messages that Decode documents.
	return json.Unmarshal(encoded, target, jsonv1.DefaultOptionsV1())
}

// checkKeys returns an error for the first key in term that targetType has no field for.
func checkKeys(term *ast.Term, targetType reflect.Type) error {
	kind := targetType.Kind()
	if kind == reflect.Pointer {
		return checkKeys(term, targetType.Elem())
	}
	switch value := term.Value.(type) {
	case ast.Object:
		if kind == reflect.Struct {
			return checkStructKeys(value, targetType)
		}
		if kind == reflect.Map {
			return value.Iter(func(_, member *ast.Term) error { return checkKeys(member, targetType.Elem()) })
		}
	case Collection:
		if kind == reflect.Slice {
			return value.Iter(func(item *ast.Term) error { return checkKeys(item, targetType.Elem()) })
		}
	}
	return nil
}

func checkStructKeys(object ast.Object, structType reflect.Type) error {
	var keys []string
	var fieldTypes []reflect.Type
	for _, field := range reflect.VisibleFields(structType) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key != "" && key != "-" {
			keys = append(keys, key)
			fieldTypes = append(fieldTypes, field.Type)
		}
	}
	return object.Iter(func(key, member *ast.Term) error {
		index := slices.Index(keys, KeyText(key))
		if index < 0 {
			return &UnknownKeyError{Key: KeyText(key), KnownKeys: keys}
		}
		return checkKeys(member, fieldTypes[index])
	})
}
