// Command evaluate checks a workspace against declarative rules. See "evaluate --help".
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/rulegate/evaluate/engine/report"
)

// The exit codes.
const (
	exitPass = 0
	exitFail = 1
	// exitError means that there is no verdict or answer, as after a usage error.
	exitError = 2
)

// errFailed is returned by a command that has already printed its failure.
var errFailed = errors.New("failed")

func main() {
	args := os.Args[1:]
	setHeapHeadroom(selectHeapHeadroom(args))
	err := runCommand(context.Background(), args)
	os.Exit(reportError(err, os.Stderr))
}

func runCommand(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return runCheck(ctx, args)
	}
	switch args[0] {
	case askVerb.name:
		return askVerb.run(ctx, args[1:])
	case doVerb.name:
		return doVerb.run(ctx, args[1:])
	case "hook":
		return runHook(ctx, args[1:])
	case "schema":
		return runSchema(args[1:])
	case "rules":
		return runRules(args[1:])
	case "explain":
		return runExplain(args[1:])
	case "test":
		return runTest(ctx, args[1:])
	case "new":
		return runNew(args[1:])
	case "snapshot":
		return runSnapshot(ctx, args[1:])
	case "mcp":
		return runMCP(ctx, args[1:])
	case "install":
		return runInstall(ctx, args[1:])
	case "version", "--version":
		return runVersion(args[1:])
	case "help":
		return runCommand(ctx, append(args[1:], "--help"))
	default:
		return runCheck(ctx, args)
	}
}

// reportError prints err to stderr, unless the command has already reported it, and returns the exit code.
func reportError(err error, stderr io.Writer) int {
	switch {
	case err == nil || errors.Is(err, pflag.ErrHelp):
		return exitPass
	case errors.Is(err, errFailed):
		return exitFail
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(stderr, "evaluate:", report.Printable(strings.ReplaceAll(line, "\t", "  ")))
	}
	return exitError
}

// cancelOnInterrupt returns a context that the first SIGINT or SIGTERM cancels. A second signal kills the process.
func cancelOnInterrupt(ctx context.Context) context.Context {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
