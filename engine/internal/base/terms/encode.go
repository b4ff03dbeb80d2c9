package terms

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"

	"github.com/open-policy-agent/opa/v1/ast"
)

// EncodeJSON returns value as JSON with sorted keys and sets, a two-space indent and a final newline.
func EncodeJSON(value ast.Value) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := jsontext.NewEncoder(&encoded,
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	err := writeValue(encoder, value)
	return encoded.Bytes(), err
}

func writeValue(encoder *jsontext.Encoder, value ast.Value) error {
	switch value := value.(type) {
	case ast.String:
		return encoder.WriteToken(jsontext.String(string(value)))
	case ast.Object:
		writeMember := func(key, member *ast.Term) error {
			return cmp.Or(encoder.WriteToken(jsontext.String(KeyText(key))), writeValue(encoder, member.Value))
		}
		return cmp.Or(encoder.WriteToken(jsontext.BeginObject), value.Iter(writeMember), encoder.WriteToken(jsontext.EndObject))
	case Collection:
		writeItem := func(item *ast.Term) error { return writeValue(encoder, item.Value) }
		return cmp.Or(encoder.WriteToken(jsontext.BeginArray), value.Iter(writeItem), encoder.WriteToken(jsontext.EndArray))
	default:
		return encoder.WriteValue(jsontext.Value(value.String()))
	}
}
