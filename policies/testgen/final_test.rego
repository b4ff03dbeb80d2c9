package testgen.final_test

import data.testgen.fixture_test as fx

_merged := $"{fx.merged_state}/files/tax.py"

_case := $"{_merged}/functions/rate/cases/0"

_summary := $"{fx.merged_state}/summary"

_outputs := [fx.merged_state, fx.merged_bugs, fx.report]

_add_bug(path, fields) := fx.put($"{path}/bugs/0", object.union(fx.bug, fields))

test_output_missing if {
	no_outputs := [fx.remove(path) | some path in _outputs]
	fx.assert_findings("final/output-missing", [
		[no_outputs, _outputs],
		[[no_outputs, fx.set_abandoned("exhausted_attempts")], _outputs],
		[[no_outputs, fx.put($"{fx.process}/files/vat.py", fx.pending)], []],
	])
	fx.fired_rules(no_outputs) == {"final/output-missing"}
}

test_unreadable_output_skips_dependent_rules if {
	source_failure := [_add_bug(fx.bugs, {}), fx.put($"{fx.case}/status", "failed_persistent")]
	fx.fired_rules([
		source_failure,
		fx.put(fx.merged_state, "{"),
		fx.put(fx.merged_bugs, "{"),
	]) == {"core/input/unreadable"}
}

test_state_stale if fx.assert_findings("final/state-stale", [
	[fx.put($"{fx.case}/status", "failed"), [_merged]],
	[fx.remove(_case), [_merged]],
	[fx.remove(_merged), [$"{fx.merged_state}/files"]],
	[fx.put($"{_case}/test_name", "test_other"), []],
	[[fx.remove(_case), fx.set_abandoned("exhausted_attempts")], []],
])

test_summary_wrong if fx.assert_findings("final/summary-wrong", [
	[fx.put($"{_summary}/total_cases", 4), [$"{_summary}/total_cases"]],
	[fx.remove($"{_summary}/failed"), [_summary]],
	[fx.put($"{_case}/status", "source_bug"), [$"{_summary}/passed", $"{_summary}/source_bugs"]],
	[[fx.put($"{_case}/status", "failed_persistent"), fx.update(_summary, {"passed": 2, "failed": 1})], []],
	[fx.put($"{fx.case}/status", "failed"), []],
])

test_bugs_stale if fx.assert_findings("final/bugs-stale", [
	[_add_bug(fx.bugs, {}), [fx.merged_bugs]],
	[[_add_bug(fx.bugs, {}), _add_bug(fx.merged_bugs, {"reason": "Reworded."})], []],
	[[_add_bug(fx.bugs, {"fingerprint": "a"}), _add_bug(fx.merged_bugs, {})], [fx.merged_bugs]],
	[[_add_bug(fx.bugs, {"fingerprint": "a"}), _add_bug(fx.merged_bugs, {"fingerprint": "a", "case_id": "e1"})], []],
	[_add_bug(fx.bugs, fx.placeholder_bug), []],
])

_suite_path := ".test/raw/.suite/suite.json"

_requires_suite := fx.put($"{fx.process}/runs_suite", true)

_passed_suite := [
	_requires_suite,
	fx.put(_suite_path, {"md5": {fx.suite_path: crypto.md5(fx.suite_code)}, "error": null, "failures": []}),
]

test_suite_failed if fx.assert_findings("final/suite-failed", [
	[_passed_suite, []],
	[array.concat(_passed_suite, [fx.put($"{_suite_path}/failures/0", {"test": "a"})]), [$"{_suite_path}/failures/0"]],
	[array.concat(_passed_suite, [fx.put($"{_suite_path}/error", "No module named a")]), [$"{_suite_path}/error"]],
])

test_suite_stale if fx.assert_findings("final/suite-stale", [
	[_passed_suite, []],
	[[_requires_suite], [_suite_path]],
	[[_requires_suite, fx.put(_suite_path, {})], [_suite_path]],
	[[_requires_suite, fx.remove(fx.report)], []],
	[array.concat(_passed_suite, [fx.put(fx.suite_path, "import tax")]), [fx.suite_path]],
	[array.concat(_passed_suite, [fx.put("test/conftest.py", "import tax")]), ["test/conftest.py"]],
])

test_report_omits_file if fx.assert_findings("final/report-omits-file", [
	[fx.put(fx.report, "All done."), [fx.report]],
	[fx.put(fx.report, "| tax.py | completed |"), []],
])
