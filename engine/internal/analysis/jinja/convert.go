package jinja

import (
	"encoding/json"
	"strings"
)

func convertObject(object map[string]any) map[string]any {
	converted := make(map[string]any, len(object))
	for key, value := range object {
		converted[key] = convertValue(value)
	}
	return converted
}

// convertValue returns a deep copy of a decoded JSON value, with numbers in the types that gonja computes with.
func convertValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return convertObject(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = convertValue(item)
		}
		return items
	case json.Number:
		return convertNumber(value)
	default:
		return value
	}
}

// convertNumber returns an int or a float64. An integer that overflows int64 becomes a string, to keep its digits.
func convertNumber(number json.Number) any {
	if integer, err := number.Int64(); err == nil {
		return int(integer)
	}
	if float, err := number.Float64(); err == nil && strings.ContainsAny(string(number), ".eE") {
		return float
	}
	return string(number)
}
