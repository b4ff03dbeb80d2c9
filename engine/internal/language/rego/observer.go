package rego

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/open-policy-agent/opa/v1/topdown"
	printing "github.com/open-policy-agent/opa/v1/topdown/print"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// Observer receives the print output and the trace events of every evaluation under a context.
type Observer struct {
	// PrintOutput receives the lines of print() instead of standard error. It must be safe for concurrent use.
	PrintOutput io.Writer
	// Tracer, if set, receives every trace event. It must be safe for concurrent use.
	Tracer topdown.QueryTracer
}

type observerKey struct{}

// Attach returns a context whose evaluations report to o.
func (o Observer) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, observerKey{}, o)
}

func observerFrom(ctx context.Context) Observer {
	observer, _ := ctx.Value(observerKey{}).(Observer)
	return observer
}

type printHook struct{}

// Print writes one line. It escapes control characters, since the values may come from untrusted files.
func (printHook) Print(call printing.Context, msg string) error {
	output := observerFrom(call.Context).PrintOutput
	if output == nil {
		output = os.Stderr
	}
	fmt.Fprintln(output, message.EscapeControls(fmt.Sprintf("%s:%d: %s", call.Location.File, call.Location.Row, msg)))
	return nil
}
