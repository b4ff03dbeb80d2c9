package testgen.shard_test

import data.testgen.fixture_test as fx

_rate := $"{fx.shard}/functions/rate"

_bug := $"{fx.bugs}/bugs/0"

test_artifact_missing if fx.assert_findings("shard/artifact-missing", [
	[[fx.remove(fx.state), fx.remove(fx.bugs), fx.remove(fx.run_result)], [fx.state, fx.bugs, fx.run_result]],
	[[fx.put(fx.state, " \r\n"), fx.put(fx.bugs, " \r\n"), fx.put(fx.run_result, "")], [fx.state, fx.run_result]],
	[[fx.set_abandoned("all_source_bugs"), fx.remove(fx.state)], [fx.state]],
	[[fx.set_abandoned("exhausted_attempts"), fx.remove(fx.state)], []],
])

test_the_shards_of_an_unsettled_file_are_not_read if {
	truncated := [fx.put(path, "{") | some path in [fx.state, fx.bugs, fx.run_result, fx.coverage]]
	fx.fired_rules([fx.put(fx.status, "running"), truncated]) == {"process/unfinished"}
}

test_invalid_artifact_skips_dependent_rules if {
	every path in [fx.state, fx.bugs, fx.run_result] {
		fx.fired_rules(fx.put(path, "{")) == {"core/input/unreadable"}
		fx.fired_rules(fx.remove(path)) == {"shard/artifact-missing"}
	}
	fx.fired_rules(fx.put($"{fx.case}/status", "ok")) == {"shard/state-format"}
	fx.fired_rules(fx.put(_bug, {"function": "rate"})) == {"shard/bug-format"}
}

test_state_format if fx.assert_findings("shard/state-format", [
	[fx.put($"{fx.state}/files", []), [$"{fx.state}/files"]],
	[fx.put($"{fx.state}/last_round", 1.5), [$"{fx.state}/last_round"]],
	[fx.put(_rate, []), [_rate]],
	[fx.remove($"{_rate}/cases"), [_rate]],
	[fx.remove($"{fx.case}/test_name"), [fx.case]],
	[fx.put($"{fx.case}/id", 1), [$"{fx.case}/id"]],
	[fx.put($"{fx.case}/status", "ok"), [$"{fx.case}/status"]],
	[fx.update(fx.case, {"dimension": "speed", "note": 1}), []],
])

test_bug_format if fx.assert_findings("shard/bug-format", [
	[fx.put($"{fx.bugs}/bugs", {}), [$"{fx.bugs}/bugs"]],
	[fx.put(fx.bugs, []), [fx.bugs]],
	[fx.put(_bug, object.remove(fx.bug, ["file"])), [_bug]],
	[fx.put(_bug, object.union(fx.bug, {"reason": ""})), [$"{_bug}/reason"]],
	[fx.put(_bug, {"function": "NONE", "case_id": "f1", "file": "tax.py"}), [_bug]],
	[[fx.put(_bug, fx.bug), fx.put(_bug, fx.placeholder_bug)], []],
])

test_empty_bug_shard_and_placeholder_bug_are_valid if {
	every edit in [fx.put(fx.bugs, ""), fx.put(fx.bugs, "\ufeff \r\n"), fx.put(_bug, fx.placeholder_bug)] {
		fx.fired_rules(edit) == set()
	}
}

test_run_result_format if fx.assert_findings("shard/run-result-format", [
	[fx.put($"{fx.run_result}/return_code", "0"), [$"{fx.run_result}/return_code"]],
	[fx.put($"{fx.run_result}/tests", {}), [$"{fx.run_result}/tests"]],
	[[fx.remove($"{fx.run_result}/coverage"), fx.put($"{fx.run_result}/error", null)], [fx.run_result]],
	[fx.put(fx.run_result, {"error": "no pytest"}), [fx.run_result]],
	[fx.put(fx.run_result, {"error": "no pytest", "return_code": 4}), []],
])

test_foreign_file if fx.assert_findings("shard/foreign-file", [
	[fx.put($"{fx.state}/files/vat.py", {}), [$"{fx.state}/files"]],
	[fx.remove(fx.shard), [$"{fx.state}/files"]],
])

# The valid run has f1 in two functions.
test_duplicate_case_id if fx.assert_findings("shard/duplicate-case-id", [
	[fx.put($"{fx.case}/id", "e1"), [$"{_rate}/cases/1"]],
	[fx.put($"{fx.case}/id", "E1"), []],
])

test_md5_at_gen if fx.assert_findings("shard/md5-at-gen", [
	[fx.put($"{fx.shard}/file_md5_at_gen", "0"), [$"{fx.shard}/file_md5_at_gen"]],
	[fx.put($"{_rate}/func_md5_at_gen", "0"), [$"{_rate}/func_md5_at_gen"]],
	[fx.put($"{_rate}/func_md5_at_gen", fx.source.functions.rate.func_md5), []],
	[[fx.put($"{fx.shard}/file_md5_at_gen", ""), fx.put($"{_rate}/func_md5_at_gen", "")], []],
	[fx.put($"{fx.shard}/functions/zero/func_md5_at_gen", "0"), []],
])

test_unknown_function if {
	other := $"{fx.shard}/functions/Tax.rate"
	fx.assert_findings("shard/unknown-function", [
		[fx.put(other, {"cases": []}), [other]],
		[[fx.put(other, {"cases": []}), fx.remove($"{fx.entry}/functions")], [other]],
	])
}

test_unknown_value if fx.assert_findings("shard/unknown-value", [
	[fx.put($"{fx.case}/dimension", "speed"), [$"{fx.case}/dimension"]],
	[fx.put($"{fx.case}/failure_reason", "flaky"), [$"{fx.case}/failure_reason"]],
	[fx.put($"{fx.case}/assertion_origin", "guessed"), [$"{fx.case}/assertion_origin"]],
	[fx.update(fx.case, {"failure_reason": null, "assertion_origin": "blind"}), []],
])
