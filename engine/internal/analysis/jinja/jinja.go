// Package jinja renders Jinja templates with no file access and within resource limits.
//
// The text of its errors is part of findings' messages, which baselines store as hashes. Do not reword it.
package jinja

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nikolalohinski/gonja/v2/config"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/tokens"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

const templateName = "template"

// Render renders source with variables, which are decoded JSON with json.Number for numbers. Using an undefined
// variable is an error. As in Jinja, every line ending of source becomes LF; the trailing one is kept.
func Render(ctx context.Context, source string, variables map[string]any, limit *limits.Limits) (string, error) {
	if !hasTags(source) {
		return document.NormalizeNewlines(source), nil
	}
	if len(source) > limit.TemplateBytes {
		return "", fmt.Errorf("it has more than %d bytes (limit: template_bytes)", limit.TemplateBytes)
	}
	timeoutErr := fmt.Errorf("it takes more than %d seconds (limit: parse_seconds)", limit.ParseSeconds)
	ctx, cancel := context.WithTimeoutCause(ctx, limit.ParseTimeout(), timeoutErr)
	defer cancel()

	var output strings.Builder
	done := make(chan error, 1)
	g := &guard{limits: limit, contextErr: func() error { return context.Cause(ctx) }}
	// gonja cannot be canceled. After a timeout, the guard ends this goroutine at its next body or value.
	go func() {
		defer func() {
			if recovered := recover(); recovered != nil {
				done <- cmp.Or(g.err, fmt.Errorf("it cannot be evaluated: %v", recovered))
			}
		}()
		done <- executeTemplate(source, variables, g, &output)
	}()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case err := <-done:
		return output.String(), err
	}
}

func hasTags(source string) bool {
	return strings.Contains(source, "{{") || strings.Contains(source, "{%") || strings.Contains(source, "{#")
}

func executeTemplate(source string, variables map[string]any, g *guard, output io.Writer) error {
	settings := config.New()
	settings.StrictUndefined = true
	settings.KeepTrailingNewline = true
	if err := g.checkBracketDepth(tokens.LexAll(source, settings)); err != nil {
		return err
	}
	template, err := exec.NewTemplate(templateName, settings, &singleSourceLoader{source: source}, newEnvironment(g))
	if err != nil {
		return errors.Unwrap(err) // The outer error quotes the whole source.
	}
	rewriteTemplate(template.Root(), g)
	err = template.Execute(g.limitWriter(output), exec.NewContext(convertObject(variables)))
	switch {
	case g.err != nil:
		return g.err
	case err != nil:
		return simplifyError(err)
	}
	return nil
}
