package testgen.do.claim_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_batch := ".test/claim_batch/2026-03-02T10-00-00Z"

_high_concurrency := {"number": 9, "start-number": 9}

_claimed_sources(flags, files) := [task.source_path | some task in call.run_action("claim", flags, files).answer.files]

_completed_entries(total) := {$"done{i}.py": call.finished_entry("completed", 100 + i, 1) |
	some i in numbers.range(1, total)
}

_run_after_successes(total, entries) := call.build_run(object.union(_completed_entries(total), entries))

_aimd_fields(reason, concurrency) := {"aimd_reason": reason, "recommended_concurrency": concurrency}

_build_function(dimensions, fields) := object.union({"line_range": [1, 1], "dimensions": dimensions}, fields)

test_refusals if call.assert_actions("claim", [
	[{}, call.build_run({"a/b.py": {}, "A_b.py": {}}), call.refusal("slug-collision")],
	[{"claim-dir": "src"}, call.build_run({"a.py": {}}), call.refusal("outside-boundary")],
	[{"claim-dir": ".test/../src"}, call.build_run({"a.py": {}}), call.refusal("outside-boundary")],
	[{}, call.build_run_with({"a.py": {}}, {"shards_root": "src"}), call.refusal("outside-boundary")],
])

test_new_claim_directory_may_contain_only_batches if {
	files := call.build_run({"a.py": {}})
	flags := {"claim-dir": "test/unit"}
	call.assert_actions("claim", [
		[flags, object.union(files, {"test/unit/test_mine.py": "assert 1"}), call.refusal("directory-in-use")],
		[flags, object.union(files, {"test/unit/data.json": "{}"}), call.refusal("directory-in-use")],
		[flags, object.union(files, {"test/unit/2026-03-01T10-00-00Z.json": "{}"}), {"batch_size": 1}],
		[flags, files, {"batch_size": 1}],
	])
}

test_records_the_claim_and_keeps_unknown_fields if {
	note := {"id": 12345678901234567890, "text": "<中文>", "off": false, "none": null}
	result := call.run_action(
		"claim",
		{"now": "2026-03-02T18:00:00+08:00"},
		call.build_run_with({"a.py": {"note": note}}, {"note": note}),
	)
	result.changed == {fx.process, $"{_batch}.json"}
	call.read_json(result, $"{_batch}.json") == result.answer
	call.read_json(result, fx.process).note == note
	contains(result.files[fx.process], `    "text": "<中文>"`)
	call.has_fields(
		call.saved_entry(result, "a.py"),
		object.union(call.running_entry(0), {"last_attempt_at": call.now, "note": note}),
	)
	call.has_fields(result.answer, {
		"batch_size": 1, "claimed_at": call.now, "running_count": 1, "all_done": false, "circuit_break_reason": null,
		"status_counts": {"pending": 0, "running": 1, "completed": 0, "unmet": 0, "abandoned": 0},
	})
}

test_required_functions_fall_back_to_baseline if {
	[task] := call.run_action("claim", {}, fx.build_files([
		fx.put(fx.status, "pending"), fx.remove($"{fx.entry}/functions"),
		fx.put($"{fx.baseline_entry}/functions/zero/test_optional", true),
	])).answer.files
	call.has_fields(task, {"max_iterations": 5, "test_path": fx.suite_path, "functions": {"rate": {
		"dimensions": ["functional", "exception"], "line_range": [1, 4], "signature": "", "mocks_needed": [],
	}}})
	task.paths.heartbeat == ".test/heartbeats/tax_py.txt"
}

test_batch_paths_are_unique if {
	existing := {$"{_batch}.json": "{}", $"{_batch}-2.json": "{}"}
	call.assert_actions("claim", [
		[{}, call.build_run({}), {"claim_batch_path": $"{_batch}.json", "all_done": true, "files": []}],
		[{}, object.union(call.build_run({}), {$"{_batch}.json": "{}"}), {"claim_batch_path": $"{_batch}-2.json"}],
		[{}, object.union(call.build_run({}), existing), {"claim_batch_path": $"{_batch}-3.json"}],
		[{"claim-dir": "$ROOT/test/my [b]/"}, call.build_run({"a.py": {}}), {
			"claim_batch_path": "test/my [b]/2026-03-02T10-00-00Z.json",
			"command": "evaluate do testgen.prepare-shard --from-claim 'test/my [b]/2026-03-02T10-00-00Z.json'",
		}],
	])
}

test_orders_by_score_then_path if {
	two := ["functional", "boundary"]
	files := call.build_run({
		"a.py": {"functions": {}},
		"b.py": {"functions": {"f": _build_function(two, {"mocks_needed": []})}},
		"c.py": {"functions": {"f": _build_function(two, {})}},
		"d.py": {"functions": {"f": _build_function(two, {"mocks_needed": ["db"]}), "g": {"line_range": [1, 1]}}},
		"e.py": {"functions": {"f": _build_function(["security"], {"test_optional": true})}},
		"f.py": {"functions": {"f": _build_function(["security", "exception"], {})}},
		"g.py": {"functions": {"f": _build_function(["security", "exception"], {"mocks_needed": [{}]})}},
	})
	_claimed_sources(_high_concurrency, files) == ["g.py", "f.py", "e.py", "d.py", "b.py", "c.py", "a.py"]
	_claimed_sources({"number": 2, "max-number": 9, "start-number": 9}, files) == ["g.py", "f.py"]
}

test_concurrency if call.assert_actions("claim", [
	[{}, call.build_run({"a.py": {}}), _aimd_fields("cold_start", 1)],
	[{"start-number": 5}, call.build_run({"a.py": {}}), _aimd_fields("cold_start", 3)],
	[{"start-number": 2}, _run_after_successes(4, {}), _aimd_fields("default", 2)],
	[{"max-number": 7}, _run_after_successes(5, {}), _aimd_fields("healthy", 7)],
	[{}, _run_after_successes(5, {"a.py": call.finished_entry("unmet", 1, 1)}), _aimd_fields("default", 1)],
	[{}, _run_after_successes(5, {"a.py": call.finished_entry("unmet", 200, 1)}), _aimd_fields("healthy", 3)],
	[{}, _run_after_successes(5, {"a.py": call.finished_entry("completed", 1, 2)}), _aimd_fields("default", 1)],
	[
		_high_concurrency,
		_run_after_successes(1, {"a.py": call.finished_entry("unmet", 1, 2), "b.py": call.exhausted_entry(200)}),
		_aimd_fields("retries", 1),
	],
	[
		_high_concurrency,
		_run_after_successes(2, {"a.py": call.finished_entry("unmet", 1, 2), "b.py": call.exhausted_entry(200)}),
		_aimd_fields("default", 9),
	],
	[
		_high_concurrency,
		_run_after_successes(4, {"a.py": call.released_entry("rate_limit", 200)}),
		_aimd_fields("rate_limit", 1),
	],
	[
		_high_concurrency,
		_run_after_successes(5, {"a.py": call.released_entry("rate_limit", 200)}),
		_aimd_fields("healthy", 9),
	],
	[
		_high_concurrency,
		_run_after_successes(5, {"a.py": call.released_entry("rate_limit", 105)}),
		_aimd_fields("rate_limit", 1),
	],
	[
		_high_concurrency,
		_run_after_successes(5, {"z.py": call.released_entry("rate_limit", 105)}),
		_aimd_fields("healthy", 9),
	],
	[{"start-number": 2}, call.build_run({"a.py": call.running_entry(1), "b.py": {}, "c.py": {}}), {"batch_size": 1}],
	[
		{},
		call.build_run({"a.py": call.running_entry(1), "b.py": call.running_entry(1), "c.py": {}}),
		{"batch_size": 0, "running_count": 2},
	],
])

test_cooldown if {
	every row in [["rate_limit", 0, 30], ["timeout", 29, 1], ["timeout", 30, 0], ["crash", 0, 0]] {
		files := call.build_run({"a.py": call.released_entry(row[0], row[1]), "b.py": call.released_entry("timeout", 40)})
		call.assert_actions("claim", [[{}, files, {"wait_seconds": row[2], "batch_size": count([1 | row[2] == 0])}]])
	}
	fraction := {"last_error_category": "timeout", "last_error_at": "2026-03-02T11:59:40.25+02:00"}
	call.assert_actions("claim", [[{}, call.build_run({"a.py": fraction}), {"wait_seconds": 11}]])
}

test_staleness if {
	every row in [
		[{}, call.running_entry(600), {}, []],
		[{}, call.running_entry(601), {}, ["a.py"]],
		[{"stale-seconds": 0}, call.running_entry(9000), {}, []],
		[{}, call.running_entry(601), {".test/heartbeats/a_py.txt": $" {call.seconds_ago(5)}\n"}, []],
		[{}, call.running_entry(5), {".test/heartbeats/a_py.txt": call.seconds_ago(9000)}, []],
		[{}, call.running_entry(601), {".test/heartbeats/a_py.txt": ""}, []],
		[{"now": "2200-01-01T00:00:00Z"}, call.running_entry(601), {".test/heartbeats/a_py.txt": "alive"}, ["a.py"]],
		[{}, {"status": "running", "claimed_at": "2026-02-27T10:00:00.123456"}, {}, ["a.py"]],
		[{}, {"status": "running", "claimed_at": null}, {}, ["a.py"]],
	] {
		call.assert_actions("claim", [[
			row[0],
			object.union(call.build_run({"a.py": row[1]}), row[2]),
			{"reclaimed_stale": row[3]},
		]])
	}
}

test_reclaims_only_up_to_concurrency_limit if {
	result := call.run_action("claim", {}, call.build_run({
		"a.py": call.running_entry(700),
		"b.py": call.running_entry(700),
	}))
	call.has_fields(call.saved_entry(result, "a.py"), {"claim_round": 2, "attempt_count": 1, "effective_attempt_count": 2})
	call.has_fields(call.saved_entry(result, "b.py"), call.running_entry(700))
}

test_does_not_reclaim_source_ready_to_settle if {
	last := fx.update(fx.entry, {"claim_round": 3, "effective_attempt_count": 3})
	call.assert_actions("claim", [
		[{}, call.unsettled_run([last]), {"awaiting_settle": ["tax.py"], "auto_abandoned": [], "files": []}],
		[{}, call.unsettled_run([fx.remove(fx.junit)]), {"awaiting_settle": [], "reclaimed_stale": ["tax.py"]}],
	])
}

test_abandons_after_three_claims if {
	exhausted := {"effective_attempt_count": 3}
	result := call.run_action("claim", {}, call.build_run({
		"a.py": exhausted,
		"b.py": object.union(call.running_entry(700), exhausted),
		"c.py": {},
	}))
	[first, second] := result.answer.auto_abandoned
	first == object.union(exhausted, {
		"path": "a.py", "reason": "exhausted_attempts",
		"attempt_count": 0, "last_error_category": null,
	})
	call.has_fields(call.saved_entry(result, second.path), {"status": "abandoned", "finished_at": call.now})
	call.has_fields(result.answer, {"circuit_break": true, "files": []})
	regex.match(`a\.py.*b\.py`, result.answer.circuit_break_reason)
}

test_circuit_breaker if {
	two := {"a.py": call.exhausted_entry(10), "b.py": call.exhausted_entry(20), "c.py": {}}
	bugs := object.union(two, {"b.py": {"abandon_reason": "all_source_bugs"}})
	[open, closed] := [{"circuit_break": true, "batch_size": 0}, {"circuit_break": false, "batch_size": 1}]
	call.assert_actions("claim", [
		[{}, call.build_run(two), open],
		[{}, call.build_run(bugs), closed],
		[{}, call.build_run(object.union(two, {"d.py": call.finished_entry("unmet", 15, 1)})), closed],
		[{}, call.build_run_with(two, {"circuit_reset_at": call.seconds_ago(21)}), open],
		[{}, call.build_run_with(two, {"circuit_reset_at": call.seconds_ago(20)}), closed],
		[{"reset-circuit": true}, call.build_run(two), closed],
	])
	call.read_json(
		call.run_action("claim", {"reset-circuit": true}, call.build_run(two)),
		fx.process,
	).circuit_reset_at == call.now
}
