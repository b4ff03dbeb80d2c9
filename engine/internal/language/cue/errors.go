package cue

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	cueast "cuelang.org/go/cue/ast"
	cueerrors "cuelang.org/go/cue/errors"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// formatErrors rewrites CUE's errors in files as one "file:line:column: message" each. It suggests the nearest name for
// an unknown reference.
func formatErrors(err error, files []*cueast.File) error {
	var errs []error
	for _, cueErr := range cueerrors.Errors(err) {
		msg := cueerrors.String(cueErr)
		if _, rest, isUnknown := strings.Cut(msg, "reference "); isUnknown {
			name, _ := strconv.Unquote(strings.TrimSuffix(rest, " not found"))
			if slices.Contains([]string{"list", "math", "regexp", "strings", "struct", "time"}, name) {
				msg += fmt.Sprintf("; add import %q", name)
			} else if nearest := message.FindNearest(name, listDeclaredNames(files)); nearest != "" && nearest != name {
				msg += fmt.Sprintf("; did you mean %q?", nearest)
			}
		}
		positions := cueerrors.Positions(cueErr)
		if len(positions) > 0 {
			msg = positions[0].String() + ": " + msg
		} else if len(files) > 0 {
			msg = files[len(files)-1].Filename + ":1:1: " + msg
		}
		errs = append(errs, errors.New(msg))
	}
	return errors.Join(errs...)
}

func listDeclaredNames(files []*cueast.File) []string {
	names := []string{"bool", "bytes", "float", "int", "null", "number", "string"}
	for _, file := range files {
		cueast.Walk(file, func(node cueast.Node) bool {
			if field, ok := node.(*cueast.Field); ok {
				name, _, _ := cueast.LabelName(field.Label) // a pattern has no name
				names = append(names, name)
			}
			return true
		}, nil)
	}
	return names
}
