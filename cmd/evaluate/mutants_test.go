package main

import (
	"encoding/json/v2"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
)

// mutant is a document with one mutation.
type mutant struct {
	// field is the mutated path, such as .stages.0.id. kind is null, scalar, collection or removed.
	field, kind string
	value       any
}

// generateMutants sets value, and each value nested in it, to null or to another type, or removes it.
// Among list items or map entries with the same structure, only the first is mutated.
func generateMutants(value any) []mutant {
	var scalar, collection any = "wrong", []any{"wrong"}
	var inner []mutant
	switch value := value.(type) {
	case string:
		scalar = 7
	case []any:
		collection = map[string]any{"wrong": 7}
		for i, item := range value {
			isSimilar := func(earlier any) bool { return describeStructure(earlier) == describeStructure(item) }
			if slices.ContainsFunc(value[:i], isSimilar) {
				continue
			}
			for _, m := range generateMutants(item) {
				changed := slices.Clone(value)
				changed[i] = m.value
				inner = append(inner, mutant{"." + strconv.Itoa(i) + m.field, m.kind, changed})
			}
		}
	case map[string]any:
		seen := map[string]bool{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			_, isRecord := value[key].(map[string]any)
			if isRecord || strings.ContainsAny(key, "./") {
				structure := describeStructure(value[key])
				if seen[structure] {
					continue
				}
				seen[structure] = true
			}
			without := maps.Clone(value)
			delete(without, key)
			inner = append(inner, mutant{"." + key, "removed", without})
			for _, m := range generateMutants(value[key]) {
				changed := maps.Clone(value)
				changed[key] = m.value
				inner = append(inner, mutant{"." + key + m.field, m.kind, changed})
			}
		}
	}
	own := []mutant{{"", "scalar", scalar}, {"", "collection", collection}}
	if value != nil {
		own = append(own, mutant{"", "null", nil})
	}
	return append(own, inner...)
}

func describeStructure(value any) string {
	record, _ := value.(map[string]any)
	return fmt.Sprintf("%T%q", value, slices.Sorted(maps.Keys(record)))
}

// decodeDocument returns the value of a file or of its front matter, and a function that encodes a replacement.
func decodeDocument(name, content string) (value any, encode func(any) ([]byte, error), err error) {
	unmarshal, encode := yaml.Unmarshal, yaml.Marshal
	switch path.Ext(name) {
	case ".json":
		unmarshal = unmarshalJSON
		encode = func(value any) ([]byte, error) { return json.Marshal(value, json.Deterministic(true)) }
	case ".toml":
		unmarshal, encode = toml.Unmarshal, toml.Marshal
	case ".md":
		var body string
		content, body, _ = strings.Cut(content, "\n---\n")
		encode = func(value any) ([]byte, error) {
			frontMatter, err := yaml.Marshal(value)
			return []byte("---\n" + string(frontMatter) + "---\n" + body), err
		}
	}
	err = unmarshal([]byte(content), &value)
	return value, encode, err
}

// survivors maps "FILE FIELD" to the kinds of mutation that no call detects.
type survivors map[string][]string

func parseSurvivors(text string) survivors {
	result := survivors{}
	for line := range strings.Lines(text) {
		field, kinds, _ := strings.Cut(line, ": ")
		result[field] = strings.Fields(kinds)
	}
	return result
}

// isInsideUntypedField reports whether field is nested in a field that may have any type.
func (s survivors) isInsideUntypedField(field string) bool {
	for i, char := range field {
		outer := s[field[:i]]
		if char == '.' && slices.Contains(outer, "scalar") && slices.Contains(outer, "collection") {
			return true
		}
	}
	return false
}

func (s survivors) String() (text string) {
	for _, field := range slices.Sorted(maps.Keys(s)) {
		if !s.isInsideUntypedField(field) {
			text += field + ": " + strings.Join(s[field], " ") + "\n"
		}
	}
	return text
}
