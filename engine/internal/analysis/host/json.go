package host

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"slices"
	"strings"
)

// lenientSyntax accepts whatever a host may send, because an event that is rejected denies the tool.
var lenientSyntax = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

var jsonTypeNames = map[jsontext.Kind]string{
	'"': "string", '0': "number", 't': "bool", 'f': "bool", '[': "array", '{': "object",
}

// jsonObject is an object whose members are decoded one by one, so that a member of the wrong type
// leaves the others usable. Names match in any letter case, and the last duplicate applies.
type jsonObject struct {
	// description names the object in error messages.
	description string
	members     []jsonMember
	// err is the first syntax or type error.
	err error
}

type jsonMember struct {
	name  string
	value jsontext.Value
}

// parseObject splits text into its members. It treats null as an empty object.
func parseObject(description string, text []byte) *jsonObject {
	object := &jsonObject{description: description}
	var value jsontext.Value
	if err := json.Unmarshal(text, &value, lenientSyntax); err != nil {
		cause := strings.TrimPrefix(err.Error(), "jsontext: ")
		object.err = fmt.Errorf("%s is not JSON: %s", description, cause)
		return object
	}
	if kind := value.Kind(); kind != '{' && kind != 'n' {
		object.err = fmt.Errorf("%s must be an object, not a JSON %s", description, jsonTypeNames[kind])
		return object
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value), lenientSyntax)
	_, _ = decoder.ReadToken() // value is valid, so no read fails
	for decoder.PeekKind() == '"' {
		token, _ := decoder.ReadToken()
		name := token.String()
		memberValue, _ := decoder.ReadValue()
		object.members = append(object.members, jsonMember{name, memberValue.Clone()})
	}
	return object
}

// lookup returns the value of the member name, or nil.
func (o *jsonObject) lookup(name string) jsontext.Value {
	for _, member := range slices.Backward(o.members) {
		if strings.EqualFold(member.name, name) {
			return member.value
		}
	}
	return nil
}

// decodeMember returns the member name of object, or the zero value if it is absent or null.
// It records a member of another type in object.err.
func decodeMember[T string | bool](object *jsonObject, name string) (result T) {
	for _, member := range object.members {
		if name == "" || !strings.EqualFold(member.name, name) || member.value.Kind() == 'n' {
			continue
		}
		if json.Unmarshal(member.value, &result, lenientSyntax) != nil {
			typeName := jsonTypeNames[member.value.Kind()]
			object.err = cmp.Or(object.err, fmt.Errorf("%s of %s cannot be a JSON %s", name, object.description, typeName))
		}
	}
	return result
}
