package hook

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/base/message"
	"github.com/rulegate/evaluate/engine/internal/base/paths"
	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/builtin"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
)

// denial is an objection of a pack's guard.
type denial struct {
	Code      string `json:"code"`
	Message   string `json:"message"`
	NeedsUser bool   `json:"needs_user"`
}

// listGuardPackages returns the packages of a guard and of its pack's subjects.
// They are compiled together, because they share most of their imports.
func listGuardPackages(p *pack.Pack) []string {
	return []string{p.Package(pack.GuardRule[0]), p.Package(pack.SubjectsRule[0])}
}

// addGuardFacts adds the denials and failures of a candidate's guard to facts, unless the candidate is not a subject.
// parseErr is set if call is incomplete.
func (w *workspace) addGuardFacts(ctx context.Context, facts *callFacts, c candidate, call host.Call, parseErr error) {
	denials, failures := w.evaluateGuard(ctx, c, call, parseErr)
	if len(denials)+len(failures) == 0 {
		return
	}
	if isSubject, err := w.isSubject(ctx, c); isSubject || err != nil {
		facts.Denials = append(facts.Denials, denials...)
		facts.Failures = append(facts.Failures, failures...)
	}
}

func (w *workspace) evaluateGuard(
	ctx context.Context, c candidate, call host.Call, parseErr error,
) (denials []denial, failures []failure) {
	guard := w.newEvaluator(ctx, c, listGuardPackages(c.pack), builtin.BuildGuardInput(call, c.dir)...)
	defer guard.close()
	term, err := guard.evaluate(pack.GuardRule)
	if err == nil && term != nil {
		denials, err = decodeDenials(term)
	}
	writesInside := slices.ContainsFunc(call.Writes, func(write host.Write) bool {
		return paths.IsWithin(write.Path, c.dir)
	})
	switch {
	case parseErr != nil:
		failures = []failure{{Message: parseErr.Error()}}
	case err != nil && writesInside: // the agent must still be able to read, and to run a command that repairs the cause
		failures = []failure{{Message: err.Error(), Pack: c.pack.Name, Directory: c.dir}}
	}
	if len(denials)+len(failures) == 0 || guard.isTrue(pack.IdleRule) {
		return nil, nil
	}
	return denials, failures
}

func decodeDenials(term *ast.Term) ([]denial, error) {
	set, isSet := term.Value.(ast.Set)
	if !isSet {
		return nil, fmt.Errorf("denials must be a set, not %s", message.FormatValue(term.Value))
	}
	var denials []denial
	for _, member := range set.Slice() {
		code, hasCode := terms.StringField(member, "code")
		text, hasMessage := terms.StringField(member, "message")
		if !hasCode || !hasMessage {
			return nil, fmt.Errorf("a denial must have a code and a message, unlike %s", message.Truncate(member.String()))
		}
		needsUser := ast.InternedTerm(true).Equal(member.Get(ast.StringTerm("needs_user")))
		denials = append(denials, denial{Code: code, Message: text, NeedsUser: needsUser})
	}
	return denials, nil
}
