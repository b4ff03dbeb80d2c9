package testgen.do.settle_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_set_counts(fields) := fx.update($"{fx.run_result}/coverage/tax.py", fields)

_gap := array.concat(fx.gap, _set_counts({"covered_statements": 4, "covered_branches": 1}))

_shortfalls := ["statement 80.0 < 90", "branch 50.0 < 80"]

_failed_case := array.concat(fx.set_rate_outcome("<failure/>"), fx.put($"{fx.case}/status", "failed"))

_source_bug := array.concat(fx.put($"{fx.case}/status", "source_bug"), fx.put($"{fx.bugs}/bugs/0", fx.bug))

_set_blocker(line) := fx.put($"{fx.shard}/blockers", [{"kind": "dead_code", "reason": "Never.", "lines": [line]}])

_no_cases := fx.put($"{fx.shard}/functions", {})

test_commands_on_one_file_share_their_refusals if {
	every name, flags in {"settle": {}, "verify-artifacts": {}, "heartbeat": {}, "release": {"category": "crash"}} {
		all_flags := object.union(call.tax_flags, flags)
		call.assert_actions(name, [
			[all_flags, {}, call.refusal("no-process")],
			[all_flags, {fx.process: ""}, call.refusal("bad-process")],
			[all_flags, {fx.process: "null"}, call.refusal("bad-process")],
			[all_flags, call.build_run({"tax.py": {"claim_round": "1"}}), call.refusal("bad-process")],
			[all_flags, call.build_run({}), call.refusal("unknown-file")],
			[all_flags, fx.build_files([]), call.refusal("not-running")],
		])
	}
}

test_other_commands_need_a_process_file if {
	every name, flags in {
		"claim": {}, "configure": {}, "close": {}, "merge-state": {}, "merge-bugs": {}, "report": {},
		"requeue": call.tax_flags,
		"prepare-shard": call.tax_flags, "collect": {"output": fx.run_result}, "run": {"output": fx.run_result},
	} {
		call.assert_actions(name, [
			[flags, {}, call.refusal("no-process")],
			[flags, {fx.process: "false"}, call.refusal("bad-process")],
		])
	}
}

test_statuses if {
	lowered := fx.update(fx.config, {"statement_threshold": 80, "branch_threshold": 50.50})
	zeros := ["statement 0.0 < 90", "branch 0.0 < 80", "function 0.0 < 100"]
	every row in [
		[[], "completed", [], false],
		[[fx.remove($"{fx.entry}/functions"), fx.remove($"{fx.process}/managed_by")], "completed", [], false],
		[[fx.set_rate_outcome("<failure/>"), _source_bug], "completed", [], false],
		[[_failed_case], "unmet", ["open failure test_rate"], false],
		[[_gap], "unmet", _shortfalls, false],
		[[_gap, lowered], "unmet", ["branch 50.0 < 50.5"], false],
		[[_gap, _set_blocker(3)], "completed", _shortfalls, true],
		[[_gap, _set_blocker(3), _source_bug], "completed", _shortfalls, true],
		[[_gap, _set_blocker(3), _failed_case], "unmet", array.concat(_shortfalls, ["open failure test_rate"]), false],
		[[_gap, _source_bug], "abandoned", _shortfalls, false],
		[[fx.broken_run, _no_cases], "unmet", array.concat(["run failed with code 3"], zeros), false],
		[[fx.remove(fx.file_coverage)], "unmet", zeros, false],
	] {
		answer := call.run_action("settle", call.tax_flags, call.unsettled_run(row[0])).answer
		[answer.status, answer.result.unmet_reasons, answer.result.objective_blocker] == array.slice(row, 1, 4)
		[answer.status == "abandoned", answer.abandon_reason] in {[true, "all_source_bugs"], [false, null]}
	}
}

test_replaces_previous_result if {
	old := fx.update(fx.entry, {"last_error_category": "crash", "note": false, "result": {"functions": {"old": {}}}})
	result := call.run_action(
		"settle",
		{"file": "$ROOT/tax.py", "process": $"$ROOT/{fx.process}"},
		call.unsettled_run([old, _gap]),
	)
	result.changed == {fx.process}
	call.has_fields(call.saved_entry(result, "tax.py"), {
		"status": "unmet", "finished_at": call.now, "result": result.answer.result, "note": false,
		"attempt_count": 0, "effective_attempt_count": 1, "last_error_category": null,
	})
	result.answer.result.iterations_used == 2
	result.answer.result.functions.rate.coverage == {
		"statement": {"target": 90, "actual": 75},
		"branch": {"target": 80, "actual": 50},
		"function": {"target": 100, "actual": 100},
	}
}

test_refuses_bad_evidence if {
	every row in [
		[[fx.remove(fx.bugs)], ["testgen/shard/artifact-missing"]],
		[[fx.put(fx.coverage, "{")], ["core/input/unreadable"]],
		[[fx.put(fx.junit, "<a")], ["core/input/unreadable"]],
		[[fx.legacy], ["testgen/evidence/raw-missing"]],
		[[fx.set_rate_outcome("<skipped/>")], ["testgen/cases/passed-but-not"]],
		[[fx.put($"{fx.record}/partial", true)], ["testgen/evidence/partial-run"]],
		[[fx.put("tax.py", "")], ["testgen/boundary/source-drift", "testgen/evidence/stale"]],
		[[_set_blocker(2)], ["testgen/status/blocker-invalid"]],
		[[fx.put($"{fx.state}/last_round", 6)], ["testgen/status/iterations-exceeded"]],
	] {
		call.assert_actions("settle", [[
			call.tax_flags,
			call.unsettled_run(row[0]),
			{"error": "bad-evidence", "rules": row[1]},
		]])
	}
	missing_pytest := fx.put(fx.run_result, {"return_code": 4, "error": "no pytest"})
	call.assert_actions("settle", [
		[call.tax_flags, call.unsettled_run([missing_pytest]), call.refusal("environment")],
		[call.tax_flags, call.unsettled_run([fx.put("NOTES", "new"), fx.put(fx.batch, "{")]), {"status": "completed"}],
	])
}

test_verification_resets_the_attempts if {
	every before, after in {"rate_limit": "rate_limit", "timeout": null} {
		files := call.unsettled_run([
			fx.put($"{fx.entry}/last_error_category", before),
			fx.put(fx.bugs, ""),
			fx.remove(fx.junit),
		])
		result := call.run_action("verify-artifacts", call.tax_flags, files)
		call.has_fields(result.answer, {"verified": true, "attempt_count_reset": true})
		call.has_fields(call.saved_entry(result, "tax.py"), {
			"status": "running", "last_error_category": after,
			"attempt_count": 0, "effective_attempt_count": 1,
		})
	}
}

test_verification_lists_missing_and_invalid_artifacts if {
	kinds := ["run_result", "state_shard", "bug_shard"]
	every row in [
		[[fx.put(fx.run_result, " "), fx.put(fx.state, ""), fx.remove(fx.bugs)], kinds, []],
		[[fx.put(path, "{}") | some path in [fx.run_result, fx.state, fx.bugs]], [], kinds],
		[[fx.remove(fx.run_result), fx.put(fx.bugs, "{")], ["run_result"], ["bug_shard"]],
		[[fx.put($"{fx.state}/files/vat.py", {})], [], ["state_shard"]],
		[[fx.put($"{fx.entry}/claimed_at", call.now)], [], ["run_result"]],
	] {
		result := call.run_action("verify-artifacts", call.tax_flags, call.unsettled_run(row[0]))
		result.failed == false
		call.has_fields(result.answer, {"verified": false, "missing_artifacts": row[1], "invalid_artifacts": row[2]})
		call.has_fields(call.saved_entry(result, "tax.py"), {
			"status": "pending",
			"attempt_count": 1,
			"last_error_at": call.now,
		})
	}
}

test_verification_may_abandon if {
	result := call.run_action(
		"verify-artifacts",
		{"file": "a.py", "on-missing": "abandoned"},
		call.build_run({"a.py": call.running_entry(1)}),
	)
	call.has_fields(result.answer, {"previous_status": "running", "new_status": "abandoned"})
	call.has_fields(call.saved_entry(result, "a.py"), {
		"status": "abandoned", "abandon_reason": "exhausted_attempts",
		"finished_at": call.now, "last_error_category": "no_artifact",
	})
}

test_release if {
	every category, seconds in {"rate_limit": 30, "timeout": 30, "crash": 0, "bad_evidence": 0} {
		result := call.run_action(
			"release",
			{"file": "a.py", "category": category},
			call.build_run({"a.py": call.running_entry(1)}),
		)
		call.has_fields(result.answer, {"status": "pending", "wait_seconds": seconds})
		expected := object.union_n([call.running_entry(1), call.released_entry(category, 0), {"status": "pending"}])
		call.has_fields(call.saved_entry(result, "a.py"), expected)
	}
}

test_heartbeat if {
	files := call.build_run_with({"核心.py": call.running_entry(1)}, {"shards_root": "./test/work/"})
	result := call.run_action("heartbeat", {"file": "./核心.py"}, files)
	result.changed == {"test/work/heartbeats/py.txt"}
	trim_space(result.files[result.answer.heartbeat]) == call.now
}

test_requeue if {
	files := call.build_run({
		"a.py": call.exhausted_entry(1),
		"b.py": call.finished_entry("unmet", 1, 1),
		"c.py": call.running_entry(1),
	})
	call.assert_actions("requeue", [
		[{"status": "unmet"}, files, {"requeued": ["b.py"]}],
		[{"status": "abandoned"}, files, {"requeued": ["a.py"]}],
		[{"file": "c.py"}, files, {"requeued": []}],
		[{"file": "d.py"}, files, call.refusal("unknown-file")],
	])
	call.has_fields(call.saved_entry(call.run_action("requeue", call.tax_flags, fx.build_files([])), "tax.py"), {
		"status": "pending", "claim_round": 1, "attempt_count": 0, "effective_attempt_count": 0,
		"result": null, "abandon_reason": null, "finished_at": null,
	})
}
