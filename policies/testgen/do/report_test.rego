package testgen.do.report_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_vat := fx.put($"{fx.process}/files/vat.py", fx.pending)

_set_bugs(path, bugs) := fx.put(path, {"bugs": [object.union(fx.bug, fields) | some fields in bugs]})

_markdown_report(files) := call.run_action("report", {}, files).files[fx.report]

_json_report_files(flags, edits) := call.read_json(result, "test/a.json").files if {
	result := call.run_action(
		"report",
		object.union(flags, {"format": "json", "output": "test/a.json"}),
		fx.build_files(edits),
	)
}

_failed_test(file, traceback) := {
	"classname": replace(trim_suffix(file, ".py"), "/", "."), "name": "test_rate[1]",
	"status": "failed", "traceback": traceback,
}

test_merges_refuse_or_skip if {
	every name, shard in {"merge-state": fx.state, "merge-bugs": fx.bugs} {
		[other, orphaned] := [replace(shard, "tax", "vat"), replace(shard, "tax", "old")]
		call.assert_actions(name, [
			[{"output": "a.json"}, fx.build_files([]), call.refusal("outside-boundary")],
			[{"output": fx.baseline}, fx.build_files([]), call.refusal("outside-boundary")],
			[{"stale-seconds": 3600}, call.unsettled_run([]), call.refusal("still-running")],
			[{}, call.unsettled_run([fx.put(shard, "{")]), {"skipped": [shard]}],
			[{}, fx.build_files([fx.remove(shard)]), call.refusal("bad-shard")],
			[{}, fx.build_files([fx.put(shard, "{")]), call.refusal("bad-shard")],
			[{}, fx.build_files([fx.put(shard, "{}")]), call.refusal("bad-shard")],
			[{"shards-dir": "test/none"}, fx.build_files([]), call.refusal("bad-shard")],
			[{"shards-dir": $"$ROOT/{filepath.dir(shard)}/"}, fx.build_files([_vat]), {"skipped": []}],
			[
				{},
				fx.build_files([_vat, fx.put(other, "[]"), fx.put(orphaned, fx.build_files([])[shard])]),
				{"skipped": [orphaned, other]},
			],
			[{}, fx.build_files([fx.set_abandoned("exhausted_attempts"), fx.remove(shard)]), {"skipped": []}],
			[{}, call.build_run({}), {"skipped": []}],
		])
	}
}

test_merged_state if {
	extra := [object.union(fx.passed_case(status, "boundary", "test_x"), {"status": status}) |
		some status in ["failed", "failed_persistent", "source_bug", "skipped"]
	]
	result := call.run_action("merge-state", {}, fx.build_files([
		_vat, fx.gap, fx.remove($"{fx.shard}/functions/zero"),
		fx.put($"{fx.shard}/functions/extra", {"cases": extra}),
	]))
	merged := call.read_json(result, fx.merged_state)
	call.has_fields(merged, {"baseline_ref": fx.process, "last_round": 2, "rounds": [], "summary": result.answer.summary})
	merged.summary == {
		"total_cases": 6, "passed": 2, "failed": 2, "source_bugs": 1,
		"coverage": {"statement_rate": 80, "branch_rate": 50, "function_rate": 100},
	}
	{key: count(function.cases) |
		some key, function in merged.files["tax.py"].functions
	} == {"rate": 2, "zero": 0, "extra": 4}
	merged.files["tax.py"].functions.rate.func_md5_at_gen == fx.source.functions.rate.func_md5
	merged.files["vat.py"] == {"test_path": fx.pending.test_path, "file_md5_at_gen": fx.pending.file_md5, "functions": {}}
}

test_merged_bugs if {
	review := {"status": "confirmed"}
	result := call.run_action("merge-bugs", {}, fx.build_files([
		_vat, _set_bugs(fx.merged_bugs, [{"fingerprint": "x", "review": review}]),
		_set_bugs(fx.bugs, [
			{"fingerprint": "x", "last_seen_round": 1, "last_seen_at": "early"}, fx.placeholder_bug,
			{"fingerprint": null, "occurrence_count": null, "review": review, "last_seen_round": 1, "last_seen_at": "early"},
			{"last_seen_round": 2},
		]),
		_set_bugs(".test/bug_shards/vat_py.json", [
			{"fingerprint": "x", "reason": "Other.", "occurrence_count": 2, "last_seen_round": 3, "last_seen_at": "late"},
		]),
	]))
	result.answer.bug_count == 2
	call.read_json(result, fx.merged_bugs).bugs == [object.union(fx.bug, fields) |
		some fields in [
			{"fingerprint": "x", "occurrence_count": 3, "last_seen_round": 3, "last_seen_at": "late", "review": review},
			{
				"fingerprint": null, "occurrence_count": 2, "last_seen_round": 2,
				"review": {"status": "pending", "reviewer": null, "result": null},
			},
		]
	]
}

test_report_answers if {
	rates := {"statement_rate": 80, "branch_rate": 50, "function_rate": 100}
	counts := fx.update($"{fx.run_result}/coverage/tax.py", {"covered_statements": 4, "covered_branches": 1})
	exhausted_run := call.build_run({"a.py": call.exhausted_entry(1), "b.py": call.exhausted_entry(2)})
	call.assert_actions("report", [
		[{"output": "README.md"}, fx.build_files([]), call.refusal("outside-boundary")],
		[{}, fx.build_files([fx.remove(fx.merged_state)]), call.refusal("not-merged")],
		[
			{},
			fx.build_files([_vat, fx.gap]),
			{"output": fx.report, "coverage": rates, "circuit_break": false, "abandoned": []},
		],
		[{}, fx.build_files([fx.legacy, counts, fx.remove(fx.merged_bugs)]), {"coverage": rates, "bug_count": 0}],
		[
			{"source-bugs": "test/b.json"},
			fx.build_files([_set_bugs("test/b.json", [{}, fx.placeholder_bug])]),
			{"bug_count": 1},
		],
		[{}, call.run_action("merge-state", {}, exhausted_run).files, {"circuit_break": true, "abandoned": [
		{"path": path, "abandon_reason": "exhausted_attempts", "last_error_category": null} |
			some path in ["a.py", "b.py"]
		]}],
	])
}

test_markdown_has_every_section_despite_missing_data if {
	malformed := {"missed_branches": ["2->3"], "functions": {"rate": 1}}
	every files in [
		call.run_action("merge-state", {}, call.build_run({})).files,
		fx.build_files([fx.legacy, fx.remove($"{fx.entry}/functions"), fx.put(fx.result, null), fx.put(fx.merged_bugs, "{")]),
		fx.build_files([fx.legacy, fx.update($"{fx.run_result}/coverage/tax.py", malformed)]),
		fx.build_files([
			fx.broken_run, fx.unmet, fx.put($"{fx.result}/blockers", [{}, null]),
			fx.put($"{fx.merged_bugs}/bugs", [{}]),
		]),
		fx.build_files([fx.put(fx.run_result, "{"), fx.put(fx.coverage, "{"), fx.put(fx.result, "done")]),
	] {
		report := _markdown_report(files)
		startswith(report, "# Unit test report\n")
		count(regex.find_n(`(?m)^## \d+\. `, report, -1)) == 12
		not contains(report, "undefined")
	}
}

test_markdown_escapes_values if {
	report := _markdown_report(fx.build_files([
		fx.gap, fx.unmet, fx.put($"{fx.process}/files/__a|`中`.py", fx.pending),
		_set_bugs(fx.merged_bugs, [{"reason": "<b> | [x](y)\n## 12. *z*"}]),
		fx.put($"{fx.merged_state}/files/tax.py/functions/rate/cases/0/status", "failed"),
		fx.put($"{fx.run_result}/tests", [_failed_test(fx.suite_path, "```\nboom")]),
	]))
	every part in [
		"### `` __a|`中`.py ``", `| \<b\> \| \[x\](y) ## 12. \*z\* |`, "````\n```\nboom\n````",
		"`tax.py` is unmet (branch 50.0 < 80).", "| `tax.py` | 3 | 2→3 |", "Files not measured: 1.",
		"| ≥80 | 1 | 0 |", "| Mean iterations | 2 |", "| unclassified | 1 |", "The breaker is closed.",
	] {
		contains(report, part)
	}
}

test_json_report if {
	[tax, vat] := _json_report_files({}, [_vat, fx.gap, _set_bugs(fx.merged_bugs, [{}])])
	call.has_fields(tax, {"file": "tax.py", "test_path": fx.suite_path, "status": "completed", "source_bugs": [fx.bug]})
	[tax.file_coverage.statement_rate, tax.dispatch_result.iterations_used] == [80, 2]
	[rate, _] := tax.functions
	call.has_fields(rate, {"function": "rate", "statement_rate": 75, "missed_lines": [3], "missed_branches": [[2, 3]]})
	call.has_fields(vat, {"status": "pending", "file_coverage": null, "functions": [], "dispatch_result": null})
}

test_json_report_of_a_legacy_run if {
	long := concat("", ["中" | some _ in numbers.range(1, 1300)])
	[tax] := _json_report_files({"run-result": fx.run_result}, [
		fx.legacy, fx.put($"{fx.run_result}/coverage/tax.py/functions", {"rate": {"statement_rate": 75}}),
		fx.put($"{fx.run_result}/tests", [
			_failed_test("test/other/test_tax.py", "other"),
			_failed_test(fx.suite_path, long),
		]),
	])
	[function.statement_rate | some function in tax.functions] == [75, null]
	[case.traceback | some function in tax.functions; some case in function.cases] == [substring(long, 0, 1200)]
}
