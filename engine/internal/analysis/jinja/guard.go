package jinja

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/tokens"

	"github.com/rulegate/evaluate/engine/internal/base/limits"
)

// guard enforces the resource limits of one rendering.
type guard struct {
	limits *limits.Limits
	// contextErr returns a non-nil error once the rendering is canceled or has timed out.
	contextErr func() error
	// bodyDepth is the number of loop, macro and block bodies that are executing.
	bodyDepth    int
	writtenBytes int
	// chargedBytes is the total size of the values used so far.
	chargedBytes float64
	// err is the error that ends the rendering. It is stored because gonja discards some errors and continues.
	err error
}

func (g *guard) newNestingError() error {
	return fmt.Errorf("it nests more than %d deep (limit: nesting)", g.limits.Nesting)
}

func (g *guard) newSizeError() error {
	return fmt.Errorf("it gives more than %d bytes (limit: rendered_bytes)", g.limits.RenderedBytes)
}

// abortOnError ends the rendering with a panic if err or an earlier error is set. Render recovers from it.
func (g *guard) abortOnError(err error) {
	g.err = cmp.Or(g.err, err)
	if g.err != nil {
		panic(g.err)
	}
}

// checkBracketDepth prevents a stack overflow in gonja's recursive parser.
func (g *guard) checkBracketDepth(stream *tokens.Stream) error {
	for depth := 0; !stream.End(); {
		switch stream.Next().Type {
		case tokens.LeftParenthesis, tokens.LeftBracket, tokens.LeftBrace:
			depth++
		case tokens.RightParenthesis, tokens.RightBracket, tokens.RightBrace:
			depth--
		default:
		}
		if depth > g.limits.Nesting {
			return g.newNestingError()
		}
	}
	return nil
}

// guardedBody is the body of a loop, macro or block. Each execution checks the timeout and the nesting limit.
type guardedBody struct {
	*nodes.Wrapper
	guard *guard
}

func (guardedBody) String() string { return "body" }

func (b guardedBody) Execute(renderer *exec.Renderer, _ *nodes.ControlStructureBlock) error {
	g := b.guard
	g.bodyDepth++
	defer func() { g.bodyDepth-- }()
	if g.bodyDepth > g.limits.Nesting {
		g.err = cmp.Or(g.err, g.newNestingError())
	}
	g.err = cmp.Or(g.err, g.contextErr())
	if g.err != nil {
		return g.err
	}
	limited := *renderer
	limited.Output = g.limitWriter(renderer.Output)
	return nodes.Walk(&limited, b.Wrapper)
}

// rejectMutationInBody rejects a method that mutates a list or dict, since gonja loses the change when the body ends.
func (g *guard) rejectMutationInBody(method string, _ *exec.Value, _ *exec.VarArgs) {
	if g.bodyDepth > 0 {
		g.abortOnError(fmt.Errorf(
			"%s cannot be used in a loop, macro or block; set an attribute of a namespace instead", method))
	}
}

// limitWriter makes writes to output, the result or a macro's buffer, count against the rendered_bytes limit.
func (g *guard) limitWriter(output io.Writer) io.Writer {
	if _, isLimited := output.(limitedWriter); isLimited {
		return output
	}
	return limitedWriter{output, g}
}

type limitedWriter struct {
	output io.Writer
	guard  *guard
}

func (w limitedWriter) Write(content []byte) (int, error) {
	g := w.guard
	g.writtenBytes += len(content)
	if g.writtenBytes > g.limits.RenderedBytes {
		g.err = g.newSizeError()
		return 0, g.err
	}
	return w.output.Write(content)
}

// buildRange implements Jinja's range function within the template_range limit.
func (g *guard) buildRange(_ *exec.Evaluator, call *exec.VarArgs) ([]int, error) {
	args := call.Args
	hasNonInteger := slices.ContainsFunc(args, func(arg *exec.Value) bool { return !arg.IsInteger() })
	if len(args) == 0 || len(args) > 3 || hasNonInteger {
		return nil, errors.New("range takes one to three integers")
	}
	start, stop, step := 0, args[0].Integer(), 1
	if len(args) > 1 {
		start, stop = args[0].Integer(), args[1].Integer()
	}
	if len(args) > 2 {
		step = args[2].Integer()
	}
	if step == 0 {
		return nil, errors.New("the step of a range cannot be 0")
	}
	items := []int{}
	for n := start; (step > 0 && n < stop) || (step < 0 && n > stop); n += step {
		items = append(items, n)
		if len(items) > g.limits.TemplateRange {
			g.err = fmt.Errorf("a range has more than %d items (limit: template_range)", g.limits.TemplateRange)
			return nil, g.err
		}
	}
	return items, nil
}
