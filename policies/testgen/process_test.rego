package testgen.process_test

import data.testgen.fixture_test as fx

_other := $"{fx.process}/files/vat.py"

_rate := $"{fx.entry}/functions/rate"

_set_attempts(number) := fx.update(fx.entry, {"effective_attempt_count": number, "claim_round": number})

test_format if fx.assert_findings("process/format", [
	[fx.remove($"{fx.process}/files"), [fx.process]],
	[fx.remove(fx.status), [fx.entry]],
	[fx.put($"{fx.process}/max_iterations", 0), [$"{fx.process}/max_iterations"]],
	[fx.put($"{fx.process}/managed_by", true), [$"{fx.process}/managed_by"]],
	[fx.put($"{fx.process}/generated_at", 1), [$"{fx.process}/generated_at"]],
	[fx.put($"{fx.entry}/claim_round", "1"), [$"{fx.entry}/claim_round"]],
	[fx.put($"{fx.entry}/claimed_at", "today"), [$"{fx.entry}/claimed_at"]],
	[fx.put($"{fx.entry}/slug", "../a"), [$"{fx.entry}/slug"]],
	[fx.put($"{_rate}/func_md5", 1), [$"{_rate}/func_md5"]],
	[fx.update(fx.entry, {"claimed_at": "2026-03-02T09:00:00.5", "last_attempt_at": null, "owner": 1}), []],
])

test_invalid_process_file_skips_dependent_rules if {
	fx.fired_rules([fx.put(fx.process, "{"), fx.remove(fx.state)]) == {"core/input/unreadable"}
	fx.fired_rules([fx.put(fx.status, 1), fx.remove(fx.state)]) == {"process/format"}
}

test_byte_order_mark_is_ignored if {
	fx.fired_rules(fx.put(fx.process, $"\ufeff{fx.build_files([])[fx.process]}")) == set()
}

test_status_unknown if fx.assert_findings("process/status-unknown", [[fx.put(fx.status, "done"), [fx.status]]])

test_threshold_range if fx.assert_findings("process/threshold-range", [
	[fx.put($"{fx.config}/branch_threshold", 100.5), [$"{fx.config}/branch_threshold"]],
	[fx.put($"{fx.config}/function_threshold", -1), [$"{fx.config}/function_threshold"]],
	[fx.update(fx.config, {"branch_threshold": 0, "statement_threshold": 100}), []],
])

test_threshold_lowered if fx.assert_findings("process/threshold-lowered", [
	[fx.put($"{fx.config}/branch_threshold", 79.9), [$"{fx.config}/branch_threshold"]],
	[fx.update(fx.config, {"branch_threshold": 80, "statement_threshold": 95}), []],
	[fx.put($"{fx.baseline}/coverage_config", {"statement_threshold": 91}), [fx.config]],
])

test_file_set if fx.assert_findings("process/file-set", [
	[fx.put($"{fx.baseline}/files/vat.py", fx.source), [$"{fx.process}/files"]],
	[fx.put(_other, fx.pending), [_other]],
	[fx.put($"{fx.baseline}/files/vat.cpp", fx.source), []],
	[[fx.put($"{fx.baseline}/files/old~1vat.py", fx.source), fx.put($"{fx.config}/exclude_dirs", ["old"])], []],
])

test_baseline_mismatch if fx.assert_findings("process/baseline-mismatch", [
	[fx.put($"{fx.entry}/file_md5", crypto.md5("")), [$"{fx.entry}/file_md5"]],
	[fx.remove(_rate), [$"{fx.entry}/functions"]],
	[fx.put($"{_rate}/line_range", [1, 2]), [$"{fx.entry}/functions"]],
	[fx.put($"{_rate}/test_optional", true), [$"{fx.entry}/functions"]],
	[fx.update(_rate, {"test_optional": false, "dimensions": []}), []],
	[fx.remove($"{fx.entry}/functions"), []],
])

test_slug_collision if fx.assert_findings("process/slug-collision", [
	[fx.put($"{fx.process}/files/tax_.py", fx.pending), [$"{fx.process}/files/tax_.py"]],
	[[fx.put(_other, fx.pending), fx.put($"{_other}/slug", "TAX_py")], [$"{_other}/slug"]],
	[[fx.put($"{fx.process}/files/{name}.py", fx.pending) | some name in ["税", "率"]], [$"{fx.process}/files/税.py"]],
	[fx.put($"{fx.process}/files/tax_.py", object.union(fx.pending, {"slug": "tax_py_2"})), []],
])

test_counters if fx.assert_findings("process/counters", [
	[fx.put($"{fx.entry}/attempt_count", 2), [$"{fx.entry}/claim_round"]],
	[fx.put($"{fx.entry}/effective_attempt_count", 2), [$"{fx.entry}/claim_round"]],
	[fx.remove($"{fx.entry}/claim_round"), [fx.entry]],
	[[fx.put($"{fx.entry}/attempt_count", 1), fx.put(_other, fx.pending)], []],
])

test_never_claimed if fx.assert_findings("process/never-claimed", [
	[_set_attempts(0), [fx.status]],
	[fx.put($"{fx.entry}/claimed_at", null), [fx.status]],
	[fx.remove($"{fx.entry}/claimed_at"), [fx.status]],
	[fx.put(_other, fx.pending), []],
])

test_abandon_reason if fx.assert_findings("process/abandon-reason", [
	[fx.set_abandoned("too_hard"), [$"{fx.entry}/abandon_reason"]],
	[fx.put(fx.status, "abandoned"), [fx.entry]],
	[fx.set_abandoned("exhausted_attempts"), []],
	[fx.set_abandoned("all_source_bugs"), []],
])

test_abandoned_early if fx.assert_findings("process/abandoned-early", [
	[[fx.set_abandoned("exhausted_attempts"), _set_attempts(2)], [fx.status]],
	[[fx.set_abandoned("exhausted_attempts"), _set_attempts(3)], []],
	[[fx.set_abandoned("exhausted_attempts"), fx.put($"{fx.entry}/last_error_category", "no_artifact")], []],
	[fx.set_abandoned("all_source_bugs"), []],
])

test_attempts_exceeded if fx.assert_findings("process/attempts-exceeded", [
	[_set_attempts(4), [$"{fx.entry}/effective_attempt_count"]],
	[_set_attempts(3), []],
	[[fx.legacy, _set_attempts(4)], []],
])

test_unfinished if fx.assert_findings("process/unfinished", [
	[[fx.put(fx.status, "running"), fx.put(_other, fx.pending)], [fx.status, $"{_other}/status"]],
	[fx.unmet, []],
])

test_dropped if {
	dropped := [fx.remove(fx.entry), fx.put($"{fx.process}/dropped", {"tax.py": {}})]
	fx.assert_findings("process/dropped", [[dropped, [$"{fx.process}/dropped/tax.py"]]])
	fx.assert_findings("process/file-set", [[dropped, []]])
}
