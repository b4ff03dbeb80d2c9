package pack

import (
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v4"
)

// yamlFile is a YAML mapping whose top-level keys can be decoded separately.
type yamlFile struct{ name, content string }

// decodeFile decodes all of file.
func decodeFile[T any](file yamlFile) (value T, err error) {
	if err := yaml.Unmarshal([]byte(file.content), &value); err != nil {
		return value, fmt.Errorf("%s: %w", file.name, err)
	}
	return value, nil
}

// decodeKeys equals decodeFile for a struct T that has fields only for the keys that isNeeded accepts. It avoids
// parsing the other entries, unless the needed ones depend on them, as through an alias or in a flow mapping.
func decodeKeys[T any](file yamlFile, isNeeded func(key string) bool) (T, error) {
	entries := filterEntries(file.content, isNeeded)
	if !mayContainAlias(entries) {
		if value, err := decodeFile[T](yamlFile{content: entries}); err == nil {
			return value, nil
		}
	}
	return decodeFile[T](file)
}

// filterEntries removes from a block mapping each top-level entry whose key is plain and is rejected by isNeeded.
func filterEntries(content string, isNeeded func(key string) bool) string {
	var filtered strings.Builder
	isKept := true
	for line := range strings.Lines(content) {
		startsEntry := !strings.ContainsAny(line[:1], " \t\n#-")
		if startsEntry {
			key, _, hasColon := strings.Cut(line, ":")
			isKept = !hasColon || !ast.IsVarCompatibleString(key) || isNeeded(key)
		}
		if isKept {
			filtered.WriteString(line)
		}
	}
	return filtered.String()
}

// mayContainAlias reports whether content has an asterisk where a YAML node can start.
func mayContainAlias(content string) bool {
	for i := 1; i < len(content); i++ {
		if content[i] == '*' && strings.IndexByte(" \t\n[{,:", content[i-1]) >= 0 {
			return true
		}
	}
	return false
}
