package testgen.evidence_test

import data.testgen.fixture_test as fx

_return_code := $"{fx.run_result}/return_code"

_counts := $"{fx.run_result}/coverage"

_generated_at := $"{fx.run_result}/generated_at"

_summary := $"{fx.file_coverage}/summary"

_set_report_key(key) := fx.put(
	$"{fx.coverage}/files",
	{key: json.unmarshal(fx.build_files([])[fx.coverage]).files["tax.py"]},
)

test_raw_missing if fx.assert_findings("evidence/raw-missing", [
	[[fx.remove(fx.record), fx.remove(fx.coverage), fx.remove(fx.junit)], [fx.record, fx.coverage, fx.junit]],
	[[fx.put(_return_code, 1), fx.remove(fx.junit)], [fx.junit]],
	[fx.broken_run, []],
	[[fx.broken_run, fx.remove(fx.record)], [fx.record]],
	[fx.remove($"{fx.record}/md5"), [fx.record]],
	[fx.legacy, []],
	[[fx.legacy, fx.put(fx.record, {"started_at": 1})], []],
])

test_invalid_evidence_skips_dependent_rules if {
	every path in [fx.record, fx.coverage, fx.junit] {
		fx.fired_rules(fx.remove(path)) == {"evidence/raw-missing"}
		fx.fired_rules(fx.put(path, "{")) == {"core/input/unreadable"}
	}
	fx.fired_rules(fx.put($"{fx.file_coverage}/missing_lines", 0)) == {"evidence/raw-inconsistent"}
}

test_unverified if fx.assert_findings("evidence/unverified", [
	[fx.legacy, [_counts]],
	[fx.remove($"{fx.process}/managed_by"), []],
])

test_run_broken if fx.assert_findings("evidence/run-broken", [
	[fx.put(_return_code, 2), [_return_code]],
	[fx.put(_return_code, -1), [_return_code]],
	[fx.put(_return_code, 1), []],
	[[fx.broken_run, fx.unmet], []],
])

test_not_measured if fx.assert_findings("evidence/not-measured", [
	[_set_report_key("old/tax.py"), [_counts]],
	[_set_report_key("./tax.py"), []],
	[_set_report_key(`.\tax.py`), []],
	[[fx.remove(fx.file_coverage), fx.unmet], []],
	[[fx.legacy, fx.put(_counts, {})], [_counts]],
])

test_no_branch_data if fx.assert_findings("evidence/no-branch-data", [
	[fx.put($"{fx.coverage}/meta/branch_coverage", false), [$"{fx.coverage}/meta"]],
	[fx.remove($"{fx.coverage}/meta"), [fx.coverage]],
])

test_raw_inconsistent if fx.assert_findings("evidence/raw-inconsistent", [
	[fx.put($"{_summary}/covered_lines", 4), [_summary]],
	[fx.put($"{_summary}/num_branches", 3), [_summary]],
	[fx.put($"{fx.file_coverage}/missing_lines", [3]), [_summary]],
	[fx.put($"{_summary}/covered_lines", "5"), [$"{_summary}/covered_lines"]],
	[fx.gap, []],
	[fx.put($"{fx.coverage}/files/vat.py", {}), []],
])

test_partial_run if fx.assert_findings("evidence/partial-run", [
	[fx.put($"{fx.record}/partial", true), [_return_code]],
	[fx.put($"{fx.record}/partial", false), []],
])

test_stale if fx.assert_findings("evidence/stale", [
	[[fx.put(fx.suite_path, $"{fx.suite_code}\n"), fx.remove("tax.py")], [fx.suite_path, "tax.py"]],
	[fx.put(fx.suite_path, replace(fx.suite_code, "\n", "\r\n")), []],
])

test_predates_claim if fx.assert_findings("evidence/predates-claim", [
	[fx.put(_generated_at, "2026-03-02T08:59:59Z"), [_generated_at]],
	[fx.put(_generated_at, "2026-03-02T10:00:00+02:00"), [_generated_at]],
	[fx.put(_generated_at, "later"), [_generated_at]],
	[fx.put(_generated_at, fx.claimed_at), []],
	[fx.put(_generated_at, "2026-03-02T04:00:00-05:00"), []],
	[[fx.legacy, fx.put(_generated_at, "2026-03-02T08:59:59Z")], []],
])

test_run_result_mismatch if {
	fx.assert_findings("evidence/run-result-mismatch", [
		[fx.put($"{_counts}/tax.py/total_branches", 3), [_counts]],
		[fx.remove($"{_counts}/tax.py/covered_statements"), [_counts]],
		[fx.put($"{_counts}/tax.py/covered_functions", 9), []],
	])
	testing.messages("testgen/evidence/run-result-mismatch", fx.build_files(fx.gap)) == [
		"tax.py has covered_branches 2, where the report has 1",
		"tax.py has covered_statements 5, where the report has 4",
	]
}

test_drift_reported if fx.assert_findings("evidence/drift-reported", [
	[fx.put($"{fx.run_result}/md5_drifts/0", {"path": "tax.py"}), [$"{fx.run_result}/md5_drifts"]],
	[fx.remove($"{fx.run_result}/md5_drifts"), []],
])
