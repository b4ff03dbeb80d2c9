package testgen.dispatch_test

import data.testgen.fixture_test as fx

_task := $"{fx.batch}/files/0"

_breaker_open := fx.put($"{fx.batch}/circuit_break", true)

_blind := fx.put($"{fx.envelope}/blind_mode", true)

_set_last_error(category, at) := fx.update(fx.entry, {
	"last_error_category": category,
	"last_error_at": $"2026-03-02T{at}",
})

test_paths_altered if fx.assert_findings("dispatch/paths-altered", [
	[fx.put($"{_task}/paths/state_shard", ".test/state.json"), [$"{_task}/paths/state_shard"]],
	[fx.put($"{fx.envelope}/paths/slug", "tax"), [$"{fx.envelope}/paths/slug"]],
	[fx.put($"{fx.envelope}/paths/heartbeat", ".test/heartbeats/tax_py.txt"), []],
	[fx.remove($"{fx.envelope}/paths"), []],
])

test_envelope_scope if fx.assert_findings("dispatch/envelope-scope", [
	[fx.put($"{fx.envelope}/scope_sources", ["tax.py", "vat.py"]), [$"{fx.envelope}/scope_sources"]],
	[fx.put($"{fx.envelope}/scope_sources", "tax.py"), [$"{fx.envelope}/scope_sources"]],
	[fx.remove($"{fx.envelope}/scope_sources"), []],
])

test_blind_leak if fx.assert_findings("dispatch/blind-leak", [
	[_blind, [$"{fx.envelope}/source_snippets/rate"]],
	[[_blind, fx.put($"{fx.envelope}/source_snippets/rate/mode", "narrowed")], []],
	[[_blind, fx.legacy], []],
])

test_after_break if fx.assert_findings("dispatch/after-break", [
	[_breaker_open, [_task]],
	[[_breaker_open, fx.put($"{fx.batch}/claimed_at", "2026-03-02T17:00:00+08:00")], [_task]],
	[[_breaker_open, fx.put($"{fx.batch}/claimed_at", "2026-03-02T08:00:00Z")], []],
	[[_breaker_open, fx.put(fx.status, "running")], []],
])

# The batch was claimed at 09:00:00.
test_in_cooldown if fx.assert_findings("dispatch/in-cooldown", [
	[_set_last_error("rate_limit", "08:59:31Z"), [$"{fx.batch}/claimed_at"]],
	[_set_last_error("timeout", "09:59:59+01:00"), [$"{fx.batch}/claimed_at"]],
	[_set_last_error("rate_limit", "08:59:30Z"), []],
	[_set_last_error("rate_limit", "09:00:00Z"), []],
	[_set_last_error("crash", "08:59:59Z"), []],
	[[_set_last_error("timeout", "08:59:59Z"), fx.remove(_task)], []],
])

test_claim_unrecorded if {
	twice := fx.put($"{fx.entry}/claim_round", 2)
	task := {"source_path": "tax.py"}
	fx.assert_findings("dispatch/claim-unrecorded", [
		[fx.remove(fx.batch), [$"{fx.entry}/claim_round"]],
		[[twice, fx.put(_task, task)], [$"{fx.entry}/claim_round"]],
		[[twice, fx.put(".test/claim_batch/second.json", {"files": [task]})], []],
		[[fx.remove(fx.batch), fx.legacy], []],
	])
	fx.fired_rules(fx.put(fx.batch, "{")) == {"core/input/unreadable"}
}
