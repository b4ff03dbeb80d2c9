package shell

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

func parseScript(text string) (*syntax.File, error) {
	if len(text) > maxScriptBytes {
		return nil, fmt.Errorf("the command is longer than %s", limits.FormatSize(maxScriptBytes))
	}
	file, err := syntax.NewParser().Parse(depthLimitedReader{strings.NewReader(text)}, "")
	if err != nil {
		return nil, fmt.Errorf("the command does not parse as Bash: %w", err)
	}
	return file, nil
}

// depthLimitedReader fails before the parser, which has no recursion limit, overflows the stack.
type depthLimitedReader struct{ text *strings.Reader }

func (r depthLimitedReader) Read(buffer []byte) (int, error) {
	const maxStackFrames = 5000
	if runtime.Callers(maxStackFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("it is nested too deeply")
	}
	return r.text.Read(buffer)
}
