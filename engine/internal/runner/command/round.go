package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/document"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/language/rego"
	"github.com/rulegate/evaluate/engine/internal/policy/discover"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/check"
)

// round is the input that one round of an action passes to the next.
type round struct {
	number     int
	nonce      string
	runs, memo *ast.Term
}

// firstRound has the nonce of a dry run, which starts nothing.
var firstRound = round{
	number: 1, nonce: "00000000000000000000000000000000", runs: ast.InternedEmptyObject, memo: ast.InternedNullTerm,
}

// roundResult contains the values of a command's rules in one round. A term is nil where its rule is undefined.
type roundResult struct {
	answer, effects, runs, memo *ast.Term
	refused, failed             bool
}

func (c *invocation) evaluateRound(ctx context.Context, env builtin.Environment, currentRound round) (roundResult, error) {
	env.Now = cmp.Or(c.request.Now, time.Now())
	env.Gates = check.Policies{Catalog: c.catalog, Conftest: c.Conftest}
	env.History = &c.history
	flags, err := c.parseFlags(env.Snapshot)
	if err != nil {
		return roundResult{}, err
	}
	subjects, readErrors, err := c.findSubjects(ctx, env)
	if err != nil {
		return roundResult{}, err
	}
	workingDir, _ := env.Snapshot.ResolveUserPath(".")
	evaluation := c.program.Begin(ctx, env, env.BuildInput(
		terms.TermField("flags", flags), terms.TermField("subjects", subjects),
		terms.TermField("typed", c.encodeRawPaths()),
		terms.Field("current", workingDir), terms.Field("in_root", workingDir == "."),
		terms.Field("root_is_default", c.RootIsDefault), terms.Field("confined", c.request.Confined),
		terms.Field("round", currentRound.number), terms.Field("nonce", currentRound.nonce),
		terms.TermField("runs", currentRound.runs), terms.TermField("memo", currentRound.memo),
	))
	defer evaluation.End()
	evaluation.KeepCacheOnReadError = c.HandlesReadErrors()
	result, err := c.evaluateRules(evaluation, readErrors)
	if err = cmp.Or(env.Snapshot.Err(), err); err != nil {
		return roundResult{}, fmt.Errorf("%s could not decide: %w", c.request.Name, err)
	}
	return result, nil
}

func (c *invocation) findSubjects(ctx context.Context, env builtin.Environment) (*ast.Term, []*document.ReadError, error) {
	if !c.Subjects {
		return ast.InternedEmptyArray, nil, nil
	}
	candidates, err := discover.NewFinder(env.Snapshot, c.pack.Base()).MatchWorkspace(nil)
	if err != nil {
		return nil, nil, err
	}
	subjects, readErrors, err := discover.FindSubjects(ctx, c.catalog, env, c.pack.Base(), candidates)
	return terms.ArrayOf(subjects, func(subject discover.Subject) *ast.Term { return subject.Term }), readErrors, err
}

// evaluateRules evaluates the other rules only if there is no refusal, so they may assume valid input.
func (c *invocation) evaluateRules(evaluation *rego.Evaluation, readErrors []*document.ReadError) (roundResult, error) {
	var values []*ast.Term
	for _, rules := range [][]string{{"refusal"}, {"answer", "failed", "effects", "runs", "memo"}} {
		var refs []ast.Ref
		for _, rule := range rules {
			refs = append(refs, c.pack.Ref(string(c.verb), c.name, rule))
		}
		result := evaluation.Run(rego.NewQuery(refs...))
		readErrors = append(readErrors, result.ReadErrors...)
		if len(readErrors) > 0 && !c.HandlesReadErrors() {
			refusal := ast.ObjectTerm(terms.Field("error", "UNREADABLE"), terms.Field("message", readErrors[0].Error()))
			return roundResult{answer: refusal, refused: true}, nil
		}
		values = result.Values
		isRefused := rules[0] == "refusal" && values[0] != nil
		if result.Err != nil || isRefused {
			return roundResult{answer: values[0], refused: true}, result.Err
		}
	}
	result := roundResult{answer: values[0], failed: ast.InternedTerm(true).Equal(values[1])}
	if c.verb == pack.Do {
		result.effects, result.runs, result.memo = values[2], values[3], values[4]
	}
	return result, nil
}

// buildAnswer validates and encodes the answer or the refusal.
func (d roundResult) buildAnswer() (Answer, error) {
	if d.answer == nil {
		return Answer{}, errors.New("the policy gives neither an answer nor a refusal")
	}
	_, hasCode := terms.StringField(d.answer, "error")
	_, hasMessage := terms.StringField(d.answer, "message")
	if !ast.TermValueIs[ast.Object](d.answer) || (d.refused && (!hasCode || !hasMessage)) {
		return Answer{}, fmt.Errorf(
			"the policy gives %s, where an answer must be an object, and a refusal one with an error and a message",
			message.Truncate(d.answer.String()))
	}
	encoded, err := terms.EncodeJSON(d.answer.Value)
	return Answer{JSON: encoded, Failed: d.refused || d.failed}, err
}
