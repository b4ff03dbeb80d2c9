package testgen.do.collect_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_output := {"output": fx.run_result}

_set_exit_code(code) := fx.put($"{fx.record}/exit_code", code)

_run_collect(edits) := call.run_action("collect", _output, fx.build_files([_set_exit_code(0), array.flatten(edits)]))

test_refusals if {
	every name in ["collect", "run"] {
		call.assert_actions(name, [
			[{"output": "tax_py.json"}, fx.build_files([]), call.refusal("outside-boundary")],
			[{"output": fx.baseline}, fx.build_files([]), call.refusal("outside-boundary")],
			[{"output": ".test/...json"}, fx.build_files([]), call.refusal("outside-boundary")],
		])
	}
	call.assert_actions("collect", [[_output, fx.build_files([fx.remove(fx.record)]), call.refusal("no-raw")]])
	call.assert_actions("run", [[object.union(_output, flags), fx.build_files([]), call.refusal(code)] |
		some code, flags in {
			"outside-boundary": {"cov-file": ".coverage"},
			"no-baseline": {"baseline": "test/absent.json"},
			"unknown-file": {"scope-sources": "tax.py,vat.py"},
			"unknown-case": {"only-cases": "f1,e"},
		}
	])
}

test_return_codes if {
	every row in [
		[[], 0],
		[[fx.set_rate_outcome("<skipped/>")], 0],
		[[_set_exit_code(5), fx.remove(fx.junit)], 5],
		[[_set_exit_code(2)], 3],
		[[_set_exit_code(4)], 3],
		[[_set_exit_code(null)], 3],
		[[fx.remove(fx.junit)], 3],
		[[fx.put(fx.junit, "<a")], 3],
		[[_set_exit_code(1), fx.set_rate_outcome("<error/>"), fx.remove(fx.coverage)], 1],
		[[fx.remove(fx.coverage)], 2],
		[[fx.put(fx.coverage, "{")], 2],
		[[fx.remove(fx.file_coverage)], 2],
		[[fx.put(fx.file_coverage, null)], 2],
	] {
		result := _run_collect(row[0])
		[result.answer.return_code, result.failed, result.changed] == [row[1], false, {fx.run_result}]
		call.read_json(result, fx.run_result) == result.answer
	}
}

test_failure_types if {
	every child, type in {
		"": null, `<skipped message="Skip: x"/>`: null,
		"<failure/>": "AssertionError", `<failure message="assert a: b"/>`: "AssertionError",
		`<failure message="a.b.Odd: x&#10;y"/>`: "a.b.Odd", `<failure message="KeyError"/>`: "KeyError",
		`<error message="collection failure"/>`: "Error",
		`<error message='failed on setup with "OSError: x"'/>`: "OSError",
		`<error message='failed on teardown with "OSError"'/>`: "OSError",
	} {
		_run_collect([fx.set_rate_outcome(child)]).answer.tests[0].failure_type == type
	}
}

test_maps_tests_to_case_ids if {
	answer := _run_collect([
		fx.put(fx.suite_path, concat("\n", [
			fx.suite_code,
			"class TestA:\n    # CASE_ID: c1\n    def test_rate(self): pass",
		])),
		fx.set_junit([
			["", "test_zero", "<skipped/>"], ["TestA", "test_rate[a.b[0]]", "<failure>why</failure>"],
			["", "test_rate", ""], ["", "test_other", "<error/>"],
		]),
	]).answer
	[[test.case_id, test.status] | some test in answer.tests] == [
		["f1", "skipped"], ["c1", "failed"],
		["f1", "passed"], [null, "error"],
	]
	[answer.case_id_index, answer.tests[1].traceback] == [{"f1": 2, "c1": 1}, "why"]
	call.has_fields(answer.summary, {
		"total_tests": 4, "passed": 1, "failed": 1,
		"errors": 1, "skipped": 1, "pass_rate": 25,
	})
}

test_measures_and_reports_drift if {
	answer := _run_collect([fx.gap, fx.remove("tax.py")]).answer
	call.has_fields(answer, {
		"generated_at": "2026-03-02T09:05:00Z", "scope_sources": ["tax.py"],
		"md5_drifts": [{"path": "tax.py", "expected_md5": crypto.md5(fx.source_code), "actual_md5": null}],
	})
	call.has_fields(answer.summary.coverage, {"statement_rate": 80, "branch_rate": 50, "function_rate": 100})
	answer.coverage["tax.py"].functions.rate == {
		"line_range": [1, 4], "statement_rate": 75, "covered": true,
		"missed_lines": [3], "missed_branches": [[2, 3]],
	}
}
