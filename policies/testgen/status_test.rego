package testgen.status_test

import data.testgen.fixture_test as fx

_unmet_reasons := fx.put($"{fx.result}/unmet_reasons", ["statement 80.0 < 90"])

_objective_blocker := fx.put($"{fx.result}/objective_blocker", true)

_waived := array.concat(_unmet_reasons, _objective_blocker)

_blocker := $"{fx.shard}/blockers/0"

_set_blocker(fields) := fx.put(
	$"{fx.shard}/blockers",
	[object.union({"kind": "dead_code", "reason": "Unused."}, fields)],
)

_set_statements(covered, total) := fx.update($"{fx.file_coverage}/summary", {
	"covered_lines": covered,
	"num_statements": total,
})

_set_thresholds(statement, branch) := fx.update(fx.config, {
	"statement_threshold": statement,
	"branch_threshold": branch,
})

_set_case_status(status) := fx.put($"{fx.case}/status", status)

_report_coverage(metric, actual) := fx.put($"{fx.result}/coverage", {metric: {"actual": actual}})

_report_function_coverage(key, metric, actual) := fx.put(
	$"{fx.result}/functions",
	{key: {"coverage": {metric: {"actual": actual}}}},
)

_set_iterations(number) := fx.put($"{fx.result}/iterations_used", number)

# Importing the module runs both def lines.
_rate_not_called := fx.set_coverage([1, 7], [2, 3, 4], [], [[2, 3], [2, 4]])

_zero_not_called := fx.set_coverage([1, 2, 3, 4, 7], [], [[2, 3], [2, 4]], [[7, -7]])

test_result_missing if fx.assert_findings("status/result-missing", [
	[fx.put(fx.result, null), [fx.result]],
	[fx.put($"{fx.result}/unmet_reasons", "none"), [fx.result]],
	[fx.remove(fx.result), [fx.entry]],
	[[fx.remove(fx.result), fx.set_abandoned("exhausted_attempts")], []],
])

test_completed_with_reasons if fx.assert_findings("status/completed-with-reasons", [
	[_unmet_reasons, [fx.status]],
	[[_unmet_reasons, fx.put($"{fx.result}/objective_blocker", "yes")], [fx.status]],
	[_waived, []],
	[fx.unmet, []],
])

test_completed_below_threshold if {
	fx.assert_findings("status/completed-below-threshold", [
		[[fx.gap, _objective_blocker], [fx.status]],
		[[fx.gap, _waived], []],
		[[fx.gap, fx.unmet], []],
		[[fx.legacy, fx.put($"{fx.run_result}/coverage/tax.py/covered_branches", 1)], [fx.status]],
		[[fx.legacy, fx.update($"{fx.run_result}/coverage/tax.py", {"covered_functions": 0, "total_functions": 2})], []],
	])
	expected := ["tax.py is completed, but has statement 80.0 < 90, branch 50.0 < 80"]
	testing.messages("testgen/status/completed-below-threshold", fx.build_files(fx.gap)) == expected
}

test_thresholds_are_exact if fx.assert_findings("status/completed-below-threshold", [
	[_set_statements(9, 10), []],
	[_set_statements(2249, 2500), [fx.status]],
	[[_set_statements(57, 100), _set_thresholds(57, 80)], []],
	[[_set_statements(701, 1000), _set_thresholds(70.1, 80)], []],
	[[_set_statements(2, 3), _set_thresholds(66.7, 80)], [fx.status]],
	[[fx.gap, _set_thresholds(80, 50)], []],
	[[fx.gap, _set_thresholds(80, 50.01)], [fx.status]],
	[fx.set_coverage([], [], [], []), []],
])

test_function_is_covered_once_called if {
	low := _set_thresholds(0, 0)
	fx.assert_findings("status/completed-below-threshold", [
		[[low, _rate_not_called], [fx.status]],
		[[low, _rate_not_called, fx.put($"{fx.entry}/functions/rate/test_optional", true)], []],
		[[low, fx.set_coverage([1, 2, 7], [3, 4], [], [])], []],
		[[low, _zero_not_called], [fx.status]],
		[[low, fx.set_coverage([1, 2, 3, 4], [7], [], [])], [fx.status]],
		[[low, fx.set_coverage([1, 2, 3, 4, 7], [], [], [[7, 9]])], []],
		[[low, fx.set_coverage([1, 2, 3, 4], [], [], [])], []],
	])
}

test_blocker_unproven if fx.assert_findings("status/blocker-unproven", [
	[[fx.gap, _waived], [fx.result]],
	[[fx.gap, _waived, _set_blocker({"lines": [3]})], []],
	[[fx.gap, _waived, _set_blocker({"branches": [[2, 3]]})], [fx.result]],
	[[fx.gap, _waived, _set_blocker({"branches": [[2, 3]]}), _set_thresholds(80, 80)], []],
	[[fx.gap, _waived, _set_blocker({"lines": [2]})], [fx.result]],
	[[_rate_not_called, _waived, _set_blocker({"lines": [2, 3, 4]})], [fx.result]],
	[[_rate_not_called, _waived, _set_blocker({"lines": [2, 3]}), _set_thresholds(0, 0)], [fx.result]],
	[[_zero_not_called, _waived, _set_blocker({"branches": [[7, -7]]})], [fx.result]],
	[[fx.gap, _waived, fx.remove($"{fx.process}/managed_by")], []],
	[[fx.gap, _waived, fx.remove(fx.state)], []],
])

test_blocker_invalid if {
	both := [{"kind": "hard", "reason": "Slow."}, {"kind": "abstract", "reason": "Unused.", "lines": [4]}]
	fx.assert_findings("status/blocker-invalid", [
		[_set_blocker({"kind": "hard"}), [$"{_blocker}/kind"]],
		[_set_blocker({"reason": " "}), [$"{_blocker}/reason"]],
		[[fx.gap, _set_blocker({"lines": [3, 4]})], [$"{_blocker}/lines/1"]],
		[[fx.gap, _set_blocker({"branches": [[2, 4]]})], [$"{_blocker}/branches/0"]],
		[[fx.gap, _set_blocker({"lines": [3], "branches": [[2, 3]]})], []],
		[fx.put($"{fx.shard}/blockers", both), [$"{_blocker}/kind", $"{fx.shard}/blockers/1/lines/0"]],
		[fx.put($"{fx.shard}/blockers", null), []],
	])
}

test_waived if fx.assert_findings("status/waived", [
	[[fx.gap, _waived, _set_blocker({"lines": [3]})], [fx.status]],
	[_waived, []],
	[[fx.gap, _objective_blocker], []],
])

test_unmet_inconsistent if fx.assert_findings("status/unmet-inconsistent", [
	[fx.put(fx.status, "unmet"), [fx.status]],
	[[fx.unmet, _objective_blocker], [fx.status]],
	[fx.unmet, []],
])

test_not_all_source_bugs if {
	abandoned := fx.set_abandoned("all_source_bugs")
	reason := $"{fx.entry}/abandon_reason"
	missed := fx.put($"{fx.run_result}/coverage/tax.py/functions", {"rate": {"missed_lines": [3]}})
	fx.assert_findings("status/not-all-source-bugs", [
		[[abandoned, _set_case_status("source_bug")], [reason]],
		[[abandoned, fx.gap, _set_case_status("failed")], [reason]],
		[[abandoned, fx.gap, _set_case_status("source_bug")], []],
		[[abandoned, fx.gap, _set_case_status("failed_persistent")], []],
		[[abandoned, _zero_not_called, _set_case_status("source_bug")], [reason]],
		[[abandoned, fx.legacy, missed, _set_case_status("source_bug")], []],
		[[abandoned, fx.gap, fx.remove(fx.baseline), fx.remove($"{fx.entry}/functions")], []],
	])
}

test_coverage_overstated if fx.assert_findings("status/coverage-overstated", [
	[[fx.gap, _report_coverage("statement", 80.1)], []],
	[[fx.gap, _report_coverage("statement", 80.11)], [fx.result]],
	[[fx.gap, _report_coverage("line", 81)], [fx.result]],
	[[fx.gap, _report_coverage("branch", 10)], []],
	[[fx.gap, _report_function_coverage("rate", "statement", 80)], [fx.result]],
	[[fx.gap, _report_function_coverage("zero", "branch", 100)], []],
	[[_zero_not_called, _report_function_coverage("zero", "function", 100)], [fx.result]],
	[
		[fx.gap, _report_function_coverage("rate", "branch", 100), fx.put($"{fx.entry}/functions/rate/test_optional", true)],
		[],
	],
	[[fx.remove(fx.file_coverage), fx.unmet, _report_coverage("branch", 1)], [fx.result]],
	[[fx.legacy, _report_coverage("statement", 101)], []],
])

test_iterations_exceeded if fx.assert_findings("status/iterations-exceeded", [
	[_set_iterations(6), [fx.result]],
	[_set_iterations(5), []],
	[fx.put($"{fx.state}/last_round", 6), [fx.result]],
	[fx.put($"{fx.process}/max_iterations", 1), [fx.result]],
])

test_open_failure if {
	failed := fx.set_rate_outcome("<failure/>")
	fx.assert_findings("status/open-failure", [
		[[failed, _set_case_status("failed")], [fx.status]],
		[[failed, fx.remove(fx.case)], [fx.status]],
		[[failed, _set_case_status("skipped")], [fx.status]],
		[[failed, _set_case_status("skipped"), fx.put($"{fx.case}/failure_reason", "assertion_invalid")], []],
		[[failed, _set_case_status("source_bug")], []],
		[[failed, _set_case_status("failed_persistent")], []],
		[[failed, fx.unmet], []],
		[fx.set_junit([["", "test_rate[1]", "<failure/>"], ["", "test_rate[1]", "<error/>"]]), [fx.status]],
	])
}

test_gave_up_early if fx.assert_findings("status/gave-up-early", [
	[[fx.unmet, _set_iterations(1)], [fx.status]],
	[[fx.unmet, _set_iterations(null), fx.put($"{fx.state}/last_round", 1)], [fx.status]],
	[[fx.unmet, _set_iterations(1), fx.put($"{fx.process}/max_iterations", 1)], []],
	[fx.unmet, []],
	[_set_iterations(1), []],
])
