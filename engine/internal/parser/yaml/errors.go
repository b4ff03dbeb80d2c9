package yaml

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// isUnknownAlias reports whether err is an undefined alias, which is valid in a fragment of a larger file.
func isUnknownAlias(err error) bool {
	loadErr, ok := errors.AsType[*yaml.LoadError](err)
	return ok && loadErr.Stage == yaml.ComposerStage
}

// convertError converts an error of the library to a [*document.ReadError].
func convertError(content string, err error, lim *limits.Limits) *document.ReadError {
	loadErr, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return newSyntaxError(content, document.Start, err.Error())
	}
	at := document.NewPosition(loadErr.Mark.Line, loadErr.Mark.Column)
	if loadErr.Mark.Line == 0 {
		at = document.NewCursor(content).Seek(loadErr.Mark.Index)
	}
	if strings.Contains(loadErr.Message, "exceeded max depth") {
		return document.NewNestingError(at, lim)
	}
	// An unclosed quote or bracket is detected on a later line, so report the position where it opens.
	start := loadErr.ContextMark
	isDelimited := !strings.Contains(loadErr.ContextMsg, "block") && !strings.Contains(loadErr.ContextMsg, "plain scalar")
	if isDelimited && start.Line > 0 && start.Line < loadErr.Mark.Line {
		at = document.NewPosition(start.Line, start.Column)
	}
	return newSyntaxError(content, at, strings.TrimSpace(loadErr.Message+" "+loadErr.ContextMsg))
}

// newSyntaxError is [document.NewSyntaxError] with hints for typos that are specific to YAML.
func newSyntaxError(content string, at document.Position, cause string) *document.ReadError {
	text := &document.Text{Content: content}
	line := text.Line(int(at.Line))
	switch {
	case strings.Contains(line, "\u00a0"): // document.NewSyntaxError has a hint for this
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		cause = "a tab is used for indentation"
	default:
		cause += formatColonHint(text, int(at.Line))
	}
	return document.NewSyntaxError("YAML", content, at, cause)
}

// formatColonHint returns a hint if a key's separator only looks like ": ". The library parses such a line as a
// scalar and may fail only on the next one, so the line before errorLine is searched too.
func formatColonHint(text *document.Text, errorLine int) string {
	for number := errorLine; number >= max(errorLine-1, 1); number-- {
		switch line := text.Line(number); {
		case strings.Contains(line, ": "):
		case strings.Contains(line, ":\u00a0"):
			return fmt.Sprintf("; line %d has a no-break space (U+00A0) after its colon", number)
		case strings.Contains(line, "："):
			return fmt.Sprintf("; line %d has a full-width colon (U+FF1A)", number)
		}
	}
	return ""
}
