package mcp

import (
	"bytes"
	"encoding/json/jsontext"
	"slices"
	"unicode/utf8"
)

// member is an item of an array, or a member of an object.
type member struct {
	// name is a JSON string with its quotes, or "" in an array.
	name  string
	value jsontext.Value
}

// splitMembers returns the members of a valid object or array.
func splitMembers(container jsontext.Value) (members []member) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(container), jsontext.AllowInvalidUTF8(true))
	opening, _ := decoder.ReadToken()
	isObject := opening.Kind() == '{'
	for !slices.Contains([]jsontext.Kind{'}', ']', 0}, decoder.PeekKind()) {
		var next member
		if isObject {
			name, _ := decoder.ReadValue()
			next.name = string(name)
		}
		value, _ := decoder.ReadValue()
		next.value = value.Clone()
		members = append(members, next)
	}
	return members
}

// joinMembers returns an object if kind is '{', and else an array.
func joinMembers(kind jsontext.Kind, members []member) jsontext.Value {
	joined := jsontext.Value{byte(kind)}
	for i, next := range members {
		if i > 0 {
			joined = append(joined, ',')
		}
		if kind == '{' {
			joined = append(append(joined, next.name...), ':')
		}
		joined = append(joined, next.value...)
	}
	if kind == '{' {
		return append(joined, '}')
	}
	return append(joined, ']')
}

// splitValue splits a compact value into a head of at most maxBytes and a remainder, both of its own kind.
// head is nil if no part of value fits, and remainder is nil if all of it does.
func splitValue(value jsontext.Value, maxBytes int) (head, remainder jsontext.Value) {
	const minHeadBytes = 64
	kind := value.Kind()
	switch {
	case len(value) <= maxBytes:
		return value, nil
	case maxBytes < minHeadBytes:
		return nil, value
	case kind == '"':
		return splitString(value, maxBytes)
	case kind == '{' || kind == '[':
		return splitContainer(value, maxBytes)
	default:
		return nil, value
	}
}

func splitContainer(container jsontext.Value, maxBytes int) (head, remainder jsontext.Value) {
	const punctuationBytes = 2
	kind, members := container.Kind(), splitMembers(container)
	var headMembers []member
	for freeBytes := maxBytes - punctuationBytes; len(members) > 0; members = members[1:] {
		next := &members[0]
		freeBytes -= len(next.name) + punctuationBytes
		if len(next.value) > freeBytes && kind == '[' && len(headMembers) > 0 {
			break // the next page starts with the whole item
		}
		valueHead, valueRemainder := splitValue(next.value, freeBytes)
		if valueHead != nil {
			headMembers = append(headMembers, member{name: next.name, value: valueHead})
		}
		if valueRemainder != nil {
			next.value = valueRemainder
			break
		}
		freeBytes -= len(valueHead)
	}
	if len(headMembers) == 0 {
		return nil, container
	}
	return joinMembers(kind, headMembers), joinMembers(kind, members)
}

// splitString splits a JSON string between two characters, and never within an escape sequence.
func splitString(quoted jsontext.Value, maxBytes int) (head, remainder jsontext.Value) {
	const maxCharacterBytes = len(`\ud83d\ude00`)
	end := 1
	for end+maxCharacterBytes < maxBytes {
		_, size := utf8.DecodeRune(quoted[end:])
		switch {
		case quoted[end] != '\\':
		case quoted[end+1] != 'u':
			size = len(`\n`)
		case bytes.EqualFold(quoted[end+2:end+3], []byte("d")) && bytes.ContainsAny(quoted[end+3:end+4], "89abAB"):
			size = maxCharacterBytes // a surrogate pair
		default:
			size = len(`\u0000`)
		}
		end += size
	}
	return append(quoted[:end:end], '"'), append(jsontext.Value{'"'}, quoted[end:]...)
}
