package ucagent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/parser/yaml"
)

var environmentReferencePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\([\s\p{Z}]*([\p{L}\p{N}_]+)[\s\p{Z}]*:[\s\p{Z}]*(.*?)[\s\p{Z}]*\)`)
})

// substitution is a text in which each $(NAME: default) is replaced by the variable's value, or else by its default.
type substitution struct {
	text string
	// ends contains the end of each replacement, in text and in the original.
	ends []positionPair
}

type positionPair struct {
	replaced, original document.Position
}

func substituteEnvironment(original string, environment map[string]string) substitution {
	var text strings.Builder
	var ends [][2]int
	copied := 0
	for _, match := range environmentReferencePattern().FindAllStringSubmatchIndex(original, -1) {
		text.WriteString(original[copied:match[0]])
		value, isSet := environment[original[match[2]:match[3]]]
		if !isSet {
			value = cmp.Or(original[match[4]:match[5]], "None")
		}
		text.WriteString(value)
		copied = match[1]
		ends = append(ends, [2]int{text.Len(), match[1]})
	}
	text.WriteString(original[copied:])
	result := substitution{text: text.String()}
	textCursor, originalCursor := document.NewCursor(result.text), document.NewCursor(original)
	for _, end := range ends {
		result.ends = append(result.ends, positionPair{textCursor.Seek(end[0]), originalCursor.Seek(end[1])})
	}
	return result
}

// mapToOriginal converts a position in the substituted text to the position in the original file.
func (s *substitution) mapToOriginal(position document.Position) document.Position {
	precedingCount, isExact := slices.BinarySearchFunc(
		s.ends,
		position,
		func(end positionPair, position document.Position) int {
			return cmp.Or(cmp.Compare(end.replaced.Line, position.Line), cmp.Compare(end.replaced.Column, position.Column))
		},
	)
	if isExact {
		precedingCount++
	}
	if precedingCount == 0 {
		return position
	}
	last := s.ends[precedingCount-1]
	if position.Line == last.replaced.Line {
		position.Column += last.original.Column - last.replaced.Column
	}
	position.Line += last.original.Line - last.replaced.Line
	return position
}

// resolveScalar resolves a scalar as YAML 1.1 does, and also reads negated booleans such as "not true" and "-true".
func resolveScalar(scalar string) (document.Kind, string) {
	operand, negated := strings.CutPrefix(scalar, "-")
	if len(scalar) > len("not ") && strings.EqualFold(scalar[:3], "not") && (scalar[3] == ' ' || scalar[3] == '\t') {
		operand, negated = strings.TrimLeft(scalar[3:], " \t"), true
	}
	if negated {
		switch strings.ToLower(operand) {
		case "yes", "true", "on":
			return document.Boolean, "false"
		case "no", "false", "off":
			return document.Boolean, "true"
		}
	}
	return yaml.ResolveYAML11(scalar)
}
