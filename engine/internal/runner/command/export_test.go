package command

import "testing"

// SetBeforeCommit sets, for one test, a hook that runs between a round's evaluation and its commit.
func SetBeforeCommit(tb testing.TB, hook func()) {
	tb.Helper()
	beforeCommit = hook
	tb.Cleanup(func() { beforeCommit = func() {} })
}
