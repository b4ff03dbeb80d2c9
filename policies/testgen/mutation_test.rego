package testgen.mutation_test

import data.testgen.calls_test as call
import data.testgen.fixture_test as fx

_report_path := ".test/raw/tax_py/mutation.json"

_threshold := fx.put($"{fx.config}/mutation_threshold", 60)

_set_outcomes(outcomes) := array.concat(_threshold, fx.put(_report_path, {"files": {"tax.py": {"mutants": [mutant |
	some outcome in outcomes
	mutant := {"function": "rate", "line": 2, "kind": "boundary", "diff": "amount < 0 -> amount <= 0", "outcome": outcome}
]}}}))

_weak := _set_outcomes(["killed", "survived", "crashed", "crashed"])

_without_assertions := _set_suite(replace(replace(fx.suite_code, "assert ", ""), "pytest.raises", "print"))

_set_suite(code) := array.concat(fx.put(fx.suite_path, code), fx.put($"{fx.record}/md5", {}))

_assess(edits) := call.ask_decision("assess", call.tax_flags, call.unsettled_run(edits))

test_completed_with_weak_tests if {
	fx.assert_findings("status/completed-with-weak-tests", [
		[[_weak], [fx.status]],
		[[_weak, fx.unmet], []],
		[[_set_outcomes([]), _without_assertions], [fx.status]],
		[[_threshold, fx.put($"{fx.record}/mutation_error", "timed out")], [fx.status]],
		[[_set_outcomes(["killed", "killed", "timeout", "survived", "survived"])], []],
		[[_set_outcomes(["killed", "untested"])], []],
		[[_set_outcomes(["killed", "untested", "untested"])], [fx.status]],
		[[_without_assertions], []],
	])
}

test_mutation_missing if {
	fx.assert_findings("evidence/mutation-missing", [
		[[_threshold], [$"{_report_path}:1"]],
		[[_set_outcomes(["eaten"])], [$"{_report_path}:1"]],
		[[_threshold, fx.gap], []],
		[[_weak], []],
	])
}

test_assess_lists_survivors if {
	answer := _assess([_weak])
	[answer.status, answer.result.unmet_reasons] == ["unmet", ["mutation 50.0 < 60"]]
	answer.result.mutation == {"target": 60, "actual": 50}
	answer.mutation.survivors == ["line 2, rate: amount < 0 -> amount <= 0"]
	_assess([_weak, fx.put($"{fx.envelope}/blind_mode", true)]).mutation.survivors == ["line 2, rate: boundary"]
}

test_a_passing_test_must_assert if {
	_assess([_without_assertions]).result.unmet_reasons == ["no passing test asserts anything"]
	with_helper := concat("", [
		replace(replace(fx.suite_code, "assert ", "check("), "pytest.raises", "print"),
		"def check(value): assert value\n",
	])
	_assess([_set_suite(replace(replace(with_helper, "== 0.2", ")"), "== 0", ")"))]).status == "completed"
}

test_only_a_source_bug_adds_the_coverage_of_a_failed_test if {
	failed_test := {"classes": [], "name": "test_rate", "lines": [3], "branches": [[2, 3]]}
	edits := [
		fx.gap, fx.put($"{fx.file_coverage}/failed_tests", [failed_test]), fx.set_rate_outcome("<failure/>"),
		fx.update($"{fx.run_result}/coverage/tax.py", {"covered_statements": 4, "covered_branches": 1}),
		fx.put($"{fx.bugs}/bugs", [fx.bug]),
	]
	every reason, status in {"source_code_bug": "completed", "ambiguous": "abandoned", "test_code_bug": "unmet"} {
		classification := fx.update(fx.case, {"status": "failed_persistent", "failure_reason": reason})
		_assess(array.concat(edits, [classification])).status == status
	}
}

test_a_blocker_covers_an_unentered_function_only_if_it_is_a_stub if {
	waived := [
		fx.set_coverage([1, 7], [2], [], []),
		fx.put($"{fx.shard}/blockers", [{"kind": "abstract", "reason": "Subclasses define it.", "lines": [2]}]),
		fx.update(fx.result, {"objective_blocker": true, "unmet_reasons": ["function 50.0 < 100"]}),
	]
	abstract := [
		fx.set_coverage([2, 7], [3], [], []), fx.put($"{fx.shard}/blockers/0/lines", [3]),
		fx.put($"{fx.entry}/functions/rate/line_range", [2, 3]),
		fx.put("tax.py", "@abc.abstractmethod\ndef rate(amount):\n    return 1\n"),
	]
	fx.assert_findings("status/blocker-unproven", [
		[waived, [fx.result]],
		[array.concat(waived, [fx.put("tax.py", "def rate(amount):\n    raise NotImplementedError()\n")]), []],
		[array.concat(waived, abstract), []],
	])
}

test_report_has_scores_in_one_language if {
	files := fx.build_files([_weak, fx.unmet])
	english := call.run_action("report", {}, files)
	english.answer.mutation_scores == {"tax.py": 50}
	contains(english.files[fx.report], "| `tax.py` | 50.0 | 60 | 1 | 1 |")
	contains(english.files[fx.report], "| `tax.py` | 2 | `rate` | `amount < 0 -> amount <= 0` |")
	not regex.match(`\p{Han}`, english.files[fx.report])

	chinese := call.run_action("report", {"language": "zh"}, english.files).files[fx.report]
	contains(chinese, "`tax.py` 未达标（分支 50.0 < 80）")
	not regex.match(`[A-Za-z]`, regex.replace(chinese, `\x60[^\x60]*\x60|bug|[ef]1`, ""))
}
