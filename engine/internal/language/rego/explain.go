package rego

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/message"
)

// BodyTrace is the outcome of one body of a rule.
type BodyTrace struct {
	Location *ast.Location
	// Case is the key in the head of a rule such as test[name], or "" if the body failed before binding it.
	Case string
	// SuccessCount is the number of solutions of the body.
	SuccessCount int
	// FailureLines describes the furthest expression that failed, with its location and values. It is empty if none
	// failed.
	FailureLines []string
}

// Explain evaluates one rule without the cache, and returns the outcome of each body. With byCase, it returns one for
// each key in the rule's head.
func (e *Evaluation) Explain(ref ast.Ref, byCase bool) (Result, []BodyTrace) {
	var recorder *tracer
	result := e.program.indexes.retryWithoutIndexes(func(indexes *indexProvider) Result {
		recorder = newTracer(e.program, e.program.compiler.GetRules(ref), byCase)
		e.cache, e.tracer = nil, recorder
		return e.runOnce(NewQuery(ref), indexes)
	})
	e.cache, e.tracer = nil, nil
	traces := make([]BodyTrace, len(recorder.targetAttempts))
	for i, bodyAttempt := range recorder.targetAttempts {
		traces[i] = BodyTrace{
			Location:     bodyAttempt.rule.Location,
			Case:         bodyAttempt.name,
			SuccessCount: bodyAttempt.successCount,
			FailureLines: e.formatFailure(bodyAttempt.furthest, 0),
		}
	}
	slices.SortStableFunc(traces, func(a, b BodyTrace) int { return a.Location.Compare(b.Location) })
	return result, traces
}

// maxCauseDepth limits how far a failure is followed into the undefined helpers that caused it.
const maxCauseDepth = 2

func (e *Evaluation) formatFailure(failure *exprFailure, depth int) []string {
	if failure == nil {
		return nil
	}
	location, repetitions := failure.exprSource.location, ""
	if failure.count > 1 {
		repetitions = fmt.Sprintf(" (the last of %d times)", failure.count)
	}
	var details []string
	for _, operand := range failure.operands {
		line := e.formatOperand(operand, failure)
		if line != "" && !slices.Contains(details, line) {
			details = append(details, line)
		}
	}
	for _, cause := range failure.causes {
		if depth < maxCauseDepth {
			details = append(details, e.formatFailure(cause, depth+1)...)
		}
	}
	heading := fmt.Sprintf(
		"%s:%d: stopped at: %s%s",
		location.File,
		location.Row,
		formatOnOneLine(location.Text),
		repetitions,
	)
	return append([]string{heading}, message.Indent(details)...)
}

// formatOperand formats an operand's value or, for an undefined reference, the value of its longest defined prefix.
func (e *Evaluation) formatOperand(operand operand, failure *exprFailure) string {
	ref, isRef := operand.value.Value.(ast.Ref)
	if !isRef {
		formatted := operand.value.String()
		if operand.value.IsGround() && formatted != operand.text {
			return operand.text + " = " + message.TruncateLong(formatted)
		}
		return ""
	}
	ref = ref.GroundPrefix()
	for length := len(ref); length > 0 && !e.program.isPackage(ref[:length]); length-- {
		value := e.lookUpValue(ref[:length], failure)
		switch {
		case value == nil:
		case length == len(ref):
			return operand.text + " = " + message.TruncateLong(value.String())
		default:
			return fmt.Sprintf(
				"%s is undefined: there is no %s in %s",
				operand.text,
				message.Truncate(ref[length].String()),
				message.TruncateLong(value.String()),
			)
		}
	}
	if _, isUnbound := ref[0].Value.(ast.Var); isUnbound && !ast.RootDocumentNames.Contains(ref[0]) {
		return ""
	}
	return operand.text + " is undefined"
}

func (p *Program) isPackage(ref ast.Ref) bool {
	return ref[0].Equal(ast.DefaultRootDocument) &&
		(len(ref) == 1 || (len(p.compiler.GetRulesForVirtualDocument(ref)) == 0 && len(p.compiler.GetRulesWithPrefix(ref)) > 0))
}

// lookUpValue returns the value that ref had when the expression failed, or nil.
func (e *Evaluation) lookUpValue(ref ast.Ref, failure *exprFailure) ast.Value {
	if !ast.RootDocumentNames.Contains(ref[0]) {
		if value, err := ref[0].Value.Find(ref[1:]); err == nil && value.IsGround() {
			return value
		}
		return nil
	}
	fork := e.Fork()
	fork.input = failure.input
	query := NewQuery(ref)
	query.body[0].With = failure.mocks
	value := fork.Run(query).Values[0]
	if value != nil {
		return value.Value
	}
	return nil
}

func formatOnOneLine(source []byte) string {
	return message.TruncateLong(strings.Join(strings.Fields(string(source)), " "))
}
