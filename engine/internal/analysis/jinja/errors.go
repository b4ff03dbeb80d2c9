package jinja

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
)

// simplifyError reduces gonja's error chain to its root cause and line number.
// The other errors in the chain quote the rewritten expression, which the template's author would not recognize.
func simplifyError(err error) error {
	message := err.Error()
	lineSuffix := ""
	if line, ok := findSubmatch(`(?s).*at line (\d+)`, message); ok {
		lineSuffix = " on line " + line
	}
	if name, ok := findSubmatch(`(?s).*Unable to evaluate name ("[^"]*")`, message); ok {
		return fmt.Errorf("%s%s has no value", name, lineSuffix)
	}
	const filterCause = `(?s).*(?:filtered_expression\(|unable to evaluate filter &\{).*?[)}]: (.*)`
	if cause, ok := findSubmatch(filterCause, message); ok {
		return errors.New(cause + lineSuffix)
	}
	return errors.New(strings.TrimPrefix(message, "unable to execute template: "))
}

// findSubmatch returns the first group of pattern in text. It compiles pattern on each call to keep start-up fast.
func findSubmatch(pattern, text string) (string, bool) {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// locatedStatement adds a control structure's line number to the text of its errors. gonja omits it.
type locatedStatement struct{ exec.ControlStructure }

func (s locatedStatement) Execute(renderer *exec.Renderer, block *nodes.ControlStructureBlock) error {
	if err := s.ControlStructure.Execute(renderer, block); err != nil {
		return fmt.Errorf("%s at line %d: %s: %w", "Unable to execute controlStructure", s.Position().Line, s, err)
	}
	return nil
}
