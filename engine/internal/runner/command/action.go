package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/rulegate/evaluate/engine/internal/base/terms"
	"github.com/rulegate/evaluate/engine/internal/workspace/snapshot"
)

// maxAttempts limits how often a round is evaluated again because a file that it read has changed.
const maxAttempts = 3

// beforeCommit lets a test edit the workspace between a round's evaluation and its commit.
var beforeCommit = func() {}

// transaction is the result of a committed round: an answer, or runs and a memo.
type transaction struct {
	answer Answer
	runs   []*processRun
	memo   *ast.Term
}

// runAction evaluates rounds until one has no runs. Each is one transaction; its runs follow it, without the lock.
func (c *invocation) runAction(ctx context.Context) (Answer, error) {
	var previousRuns []*processRun
	defer func() { c.removeScratchDirs(previousRuns) }()
	for currentRound := firstRound; ; currentRound.number++ {
		currentRound.nonce = newNonce()
		committed, err := c.commitRoundWithRetries(ctx, currentRound)
		c.removeScratchDirs(previousRuns)
		previousRuns = committed.runs
		if err != nil && currentRound.number > firstRound.number { // "nothing was changed" is true only of this round
			return Answer{}, fmt.Errorf("in round %d: %w", currentRound.number, err)
		}
		if err != nil || len(committed.runs) == 0 {
			return committed.answer, err
		}
		currentRound.runs = c.executeRuns(ctx, committed.runs, currentRound.nonce)
		currentRound.memo = committed.memo
		if ctx.Err() != nil {
			return Answer{}, fmt.Errorf("the runs of round %d were ended: %w", currentRound.number, context.Cause(ctx))
		}
	}
}

func newNonce() string {
	const nonceBytes = 16
	nonce := make([]byte, nonceBytes)
	_, _ = rand.Read(nonce) // it never fails
	return hex.EncodeToString(nonce)
}

func (c *invocation) commitRoundWithRetries(ctx context.Context, currentRound round) (committed transaction, err error) {
	for range maxAttempts {
		committed, err = c.commitRound(ctx, currentRound)
		if !errors.As(err, new(*snapshot.ChangedError)) {
			break
		}
	}
	return committed, err
}

// commitRound evaluates a round under the write lock, validates all of its result, and then commits its effects.
func (c *invocation) commitRound(ctx context.Context, currentRound round) (transaction, error) {
	env, err := c.openWorkspace()
	if err != nil {
		return transaction{}, err
	}
	snap := env.Snapshot
	defer snap.Close()
	if err := snap.BeginWriting(ctx); err != nil {
		return transaction{}, err
	}
	result, err := c.evaluateRound(ctx, env, currentRound)
	if err != nil {
		return transaction{}, err
	}
	pending, err := c.buildTransaction(result, currentRound, snap)
	if err != nil {
		return transaction{}, err
	}
	planned, err := planEffects(result.effects, snap, c.pack)
	if err != nil {
		return transaction{}, err
	}
	if len(planned.provenance.conflicts) > 0 {
		refusal, err := c.refuseOverwrite(planned.provenance.conflicts)
		return transaction{answer: refusal}, err
	}
	beforeCommit()
	if ctx.Err() != nil {
		return transaction{}, fmt.Errorf("nothing was changed: %w", context.Cause(ctx))
	}
	if err := planned.commit(snap, c.pack.State); err != nil {
		return transaction{}, err
	}
	changedPaths := planned.listPaths()
	if c.pack.Scratch != "" && !result.refused {
		changedPaths = append(changedPaths, c.createScratchDirs(pending.runs, snap)...)
	}
	if len(pending.runs) > 0 {
		c.history.Add(snap, changedPaths)
	}
	return pending, nil
}

func (c *invocation) buildTransaction(result roundResult, currentRound round, snap *snapshot.Snapshot) (transaction, error) {
	runs, err := c.decodeRuns(result.runs, snap)
	switch {
	case len(runs) > 0 && currentRound.number >= snap.Limits.Rounds:
		return transaction{}, fmt.Errorf("%s still asks for runs (limit: rounds)", c.request.Name)
	case err != nil:
		return transaction{}, err
	case len(runs) > 0:
		return transaction{runs: runs, memo: cmp.Or(result.memo, ast.InternedNullTerm)}, nil
	}
	answer, err := result.buildAnswer()
	return transaction{answer: answer}, err
}

// buildDryRunAnswer returns the first round's effects and runs, and its answer if it has one.
func (c *invocation) buildDryRunAnswer(result roundResult, snap *snapshot.Snapshot) (Answer, error) {
	planned, err := planEffects(result.effects, snap, c.pack)
	if err != nil {
		return Answer{}, err
	}
	if len(planned.provenance.conflicts) > 0 {
		return c.refuseOverwrite(planned.provenance.conflicts)
	}
	if _, err := c.decodeRuns(result.runs, snap); err != nil {
		return Answer{}, err
	}
	result.answer = ast.ObjectTerm(
		terms.TermField("effects", ast.ArrayTerm(planned.effective...)),
		terms.TermField("runs", cmp.Or(result.runs, ast.InternedEmptyObject)),
		terms.TermField("answer", cmp.Or(result.answer, ast.InternedNullTerm)),
	)
	return result.buildAnswer()
}
