package testgen.ask_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_expected_step(next, reason) := {"next": next, "reason": reason}

_format_batch(seconds, reason, sources) := json.marshal({
	"claimed_at": call.seconds_ago(seconds), "aimd_reason": reason,
	"files": [{"source_path": source} | some source in sources],
})

test_next if call.assert_decisions("next", [
	[{}, {}, _expected_step("scan", "no_baseline")],
	[{}, fx.build_files([fx.remove(fx.baseline)]), _expected_step("scan", "no_baseline")],
	[{}, fx.build_files([fx.remove(fx.process)]), _expected_step("init", "no_process")],
	[{}, fx.build_files([fx.put(fx.process, "{")]), call.refusal("bad-process")],
	[{}, call.build_run({}), _expected_step("report", "all_done")],
	[
		{},
		call.build_run({"a.py": call.exhausted_entry(1), "b.py": call.exhausted_entry(2)}),
		_expected_step("report", "all_done"),
	],
	[{}, call.unsettled_run([]), {"reason": "artifacts_ready", "files": ["tax.py"], "wait_seconds": 0}],
	[
		{},
		call.build_run({"a.py": call.exhausted_entry(1), "b.py": call.exhausted_entry(2), "c.py": {}}),
		_expected_step("report", "circuit_break"),
	],
	[
		{},
		call.build_run({"a.py": call.released_entry("timeout", 10)}),
		{"next": "wait", "reason": "cooldown", "wait_seconds": 20},
	],
	[{}, call.build_run({"a.py": {}, "b.py": call.running_entry(1)}), _expected_step("wait", "running")],
	[{}, call.build_run({"a.py": {}, "b.py": call.running_entry(590)}), {"next": "wait", "wait_seconds": 11}],
	[{}, call.unsettled_run([fx.put(fx.state, "{")]), _expected_step("claim", "work_left")],
	[
		{},
		call.build_run({"a.py": call.running_entry(61)}),
		{"next": "wait", "reason": "running", "files": [], "wait_seconds": 60},
	],
	[{"stale-seconds": 60}, call.build_run({"a.py": call.running_entry(61)}), {
		"reason": "work_left",
		"command": "evaluate do testgen.claim --stale-seconds 60",
	}],
])

test_next_offers_a_claim_within_the_last_limits if {
	pending := call.build_run({"a.py": {}, "b.py": {}, "c.py": {}})
	first := _claim_and_prepare({"number": 1, "max-number": 2, "start-number": 2}, pending)
	command := "evaluate do testgen.claim --max-number 2 --number 1 --start-number 2"
	call.ask_decision("next", {}, first).command == command
	call.ask_decision("next", {}, _claim_and_prepare({"start-number": 2}, first)).next == "wait"
}

_claim_and_prepare(flags, files) := call.run_action("prepare-shard", prepare_flags, claimed.files).files if {
	claimed := call.run_action("claim", flags, files)
	prepare_flags := {"from-claim": claimed.answer.claim_batch_path}
}

test_next_leads_to_a_missing_envelope if {
	claimed := call.run_action("claim", {"start-number": 2}, call.build_run({"a.py": {}, "b.py": {}}))
	envelope_path := ".test/task_envelopes/a_py.json"
	only_b := "evaluate do testgen.prepare-shard --file b.py --round 1"
	every row in [
		[{}, claimed.answer.command],
		[{envelope_path: json.marshal({"claimed_at": call.seconds_ago(9), "round": 1})}, claimed.answer.command],
		[{envelope_path: json.marshal({"claimed_at": call.now})}, only_b],
		[{envelope_path: `{"round": 1}`}, only_b],
		[{".test/heartbeats/a_py.txt": call.now}, only_b],
	] {
		call.ask_decision("next", {}, object.union(claimed.files, row[0])).command == row[1]
	}
}

test_next_stops_when_a_throttled_file_fails if {
	failed := call.released_entry("crash", 1)
	every row in [
		[failed, {"t": _format_batch(50, "rate_limit", ["a.py"])}, "throttled_failure"],
		[call.released_entry("timeout", 1), {"t": _format_batch(50, "retries", ["a.py"])}, "throttled_failure"],
		[
			call.exhausted_entry(1),
			{"t": _format_batch(50, "retries", ["a.py"]), "u": _format_batch(9, "default", [])},
			"throttled_failure",
		],
		[failed, {"t": _format_batch(50, "cold_start", ["a.py"])}, "work_left"],
		[failed, {"t": _format_batch(50, "retries", ["a.py", "b.py"])}, "work_left"],
		[failed, {"t": _format_batch(50, "retries", ["a.py"]), "t-2": _format_batch(50, "default", ["b.py"])}, "work_left"],
		[
			failed,
			{"z": _format_batch(50, "retries", ["a.py"]), "a": _format_batch(40, "default", ["b.py"]), "x": "{"},
			"work_left",
		],
		[call.finished_entry("unmet", 1, 1), {"t": _format_batch(50, "retries", ["a.py"])}, "work_left"],
	] {
		batches := {$".test/claim_batch/{name}.json": batch | some name, batch in row[1]}
		call.ask_decision("next", {}, object.union(call.build_run({"a.py": row[0], "b.py": {}}), batches)).reason == row[2]
	}
}

test_guard if {
	managed := fx.build_files([
		fx.put($"{fx.process}/files/vat.py", fx.pending),
		fx.add_symlink("test/up", ".."), fx.add_symlink(
			"test/alias",
			"generated_unit/test_cases.json",
		),
		fx.add_symlink("test/lost", "../new"),
	])
	[main, sub, legacy] := [{"role": "main"}, {"role": "sub", "file": "tax.py"}, fx.build_files([fx.legacy])]
	every row in [
		[managed, {}, ["tax.py", "test", ".test/", "tests/a", "test/../a", "test/up/a", "test/lost", "../a", ""], "outside"],
		[managed, main, [fx.baseline, "test/generated_unit", "test/alias", $"$ROOT/{fx.baseline}"], "baseline"],
		[managed, {}, [fx.process, fx.snapshot, fx.report, fx.merged_bugs, fx.merged_state, ".test/raw"], "engine-owned"],
		[managed, main, [fx.run_result, fx.batch, fx.envelope, ".test/raw/new/a.py"], "engine-owned"],
		[legacy, sub, [fx.process, fx.run_result], "engine-owned"],
		[legacy, main, [fx.process, fx.run_result, fx.state], null],
		[managed, main, [fx.suite_path, ".test/a.py"], "main-writes-tests"],
		[managed, sub, [fx.pending.test_path, ".test/bug_shards/vat_py.json", ".test/heartbeats/x"], "foreign-shard"],
		[managed, sub, [fx.suite_path, fx.state, fx.bugs, ".test/heartbeats/tax_py.txt", "test/a.py", ".test/raw2"], null],
		[{}, sub, [fx.state, "test/a.py"], null],
		[{}, sub, [".test/state_shards/vat_py.json"], "foreign-shard"],
		[{}, sub, [fx.process], "engine-owned"],
		[{}, {}, [fx.baseline], "baseline"],
	] {
		every path in row[2] {
			call.assert_decisions("guard", [[
				object.union(row[1], {"path": path}),
				row[0],
				{"reason": row[3], "allow": row[3] == null},
			]])
		}
	}
}

test_validate_shard if {
	both := {"state-shard": fx.state, "bug-shard": $"$ROOT/{fx.bugs}"}
	every row in [
		[
			[fx.remove(fx.process), fx.put($"{fx.bugs}/bugs", [fx.bug, fx.placeholder_bug])],
			{"valid": true, "cases": 3, "bugs": 1},
		],
		[[fx.put(fx.process, "{"), fx.put(fx.bugs, " \n")], {"valid": true, "rules": [], "bugs": 0}],
		[[fx.put($"{fx.shard}/file_md5_at_gen", "0"), fx.put($"{fx.case}/dimension", "odd")], {"valid": true}],
		[[fx.put(fx.state, " "), fx.remove(fx.bugs)], {"valid": false, "rules": ["testgen/shard/artifact-missing"]}],
		[[fx.put($"{fx.case}/id", "e1")], {"rules": ["testgen/shard/duplicate-case-id"]}],
		[[fx.put(fx.state, "null")], {"rules": ["testgen/shard/state-format"]}],
		[[fx.put(fx.bugs, "{")], {"rules": ["core/input/unreadable"]}],
		[[fx.put(fx.bugs, "false")], {"rules": ["testgen/shard/bug-format"]}],
	] {
		call.has_fields(call.ask_decision("validate-shard", both, fx.build_files(row[0])), row[1])
	}
}

test_assess_matches_settle if {
	every edits in [[], [fx.gap], [fx.remove(fx.junit)]] {
		assessed := call.ask_decision("assess", call.tax_flags, fx.build_files(edits))
		settled := call.run_action("settle", call.tax_flags, call.unsettled_run(edits)).answer
		object.remove(assessed, ["command"]) == object.remove(settled, ["command"])
	}
}
