package builtin

import (
	"encoding/json/jsontext"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
)

func jsonFunctions() []Function {
	return []Function{{
		Name: "json.canonical",
		Description: "Encodes a value as RFC 8785 JSON, which is identical for equal values and so suitable for hashing. " +
			"Unlike that standard, it does not round integers above 2^53.",
		Parameters: types.Args(types.Named("value", types.A)), Result: types.S,
		Call: encodeCanonicalJSON,
	}}
}

func encodeCanonicalJSON(_ *Session, args []*ast.Term) (*ast.Term, error) {
	encoded, err := terms.EncodeJSON(args[0].Value)
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(encoded)
	err = value.Canonicalize(jsontext.CanonicalizeRawInts(false))
	return ast.StringTerm(string(value)), err
}
