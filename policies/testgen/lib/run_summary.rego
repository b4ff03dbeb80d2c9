# METADATA
# description: Builds the answer of testgen.run, which summarises the run result and says what to do next.
package testgen.lib.run_summary

import data.library.testgen.protocol
import data.testgen.lib.commands
import data.testgen.lib.files
import data.testgen.lib.mutation
import data.testgen.lib.results
import data.testgen.lib.source
import data.testgen.lib.suite

build(result) := object.union_n([
	object.filter(result, ["return_code", "error", "pytest_output"]),
	{"md5_drifts": result.md5_drifts | result.md5_drifts[0]},
	_summarize_results(result),
	{"output": files.clean_path(input.flags.output)},
	_build_next_step(result),
])

default _summarize_results(_) := {}

_summarize_results(result) := {
	"summary": object.remove(result.summary, ["coverage"]),
	"tests": [_summarize_test(test) | some test in listed_tests],
	"coverage": {path: _summarize_coverage(file) | some path, file in object.filter(result.coverage, listed_paths)},
} if {
	listed_paths := array.slice(sort(object.keys(result.coverage)), 0, protocol.max_listed_sources)
	listed_tests := array.slice(_sort_failures_first(result.tests), 0, protocol.max_listed_tests)
}

_sort_failures_first(tests) := [test | some [_, _, test] in sort(ranked)] if {
	ranks := {"error": 0, "failed": 0, "skipped": 1, "passed": 2}
	ranked := [[ranks[test.status], i, test] | some i, test in tests]
}

_summarize_test(test) := object.filter(test, ["name", "case_id", "status"]) if {
	test.traceback == null
} else := object.union(object.filter(test, ["name", "case_id", "status", "failure_type", "test_file"]), fields) if {
	# The other lines of a traceback quote the source, which a blind round hides.
	error_lines := [trim_space(trim_prefix(line, "E")) | some line in regex.find_n(`(?m)^E .*`, test.traceback, 5)]
	fields := {"message": substring(concat("\n", error_lines), 0, 500)}
}

_summarize_coverage(file) := object.union(object.filter(file, ["statement_rate", "branch_rate", "function_rate"]), {
	"missed_lines": concat(", ", [format_int(line, 10) | some line in file.missed_lines]),
	"missed_branches": concat(", ", [$"{from}->{to}" | some [from, to] in file.missed_branches]),
})

_build_next_step(result) := step if {
	path := results.evidence_source
	step := _build_source_step(result) with input.item as path
} else := {"command": commands.next}

_build_source_step(result) := object.union({"mutation": mutation.summary | mutation.summary}, step) if {
	step := _choose_step(result, {"command": commands.format_run_tests(source.path)})
}

_choose_step(result, rerun) := object.union(rerun, {"next": "Fix the cause of the error, then run again."}) if {
	result.return_code > 1
} else := object.union(rerun, {"next": advice, "unmet_reasons": _shortfalls}) if {
	advice := concat(" ", _advice)
	advice != ""
} else := {"next": "The thresholds are met.", "command": commands.format_decision("assess", ["--file", source.path])}

_shortfalls := array.flatten([source.shortfalls, suite.shortfalls, mutation.shortfalls])

_advice := array.flatten([
	["Fix each failed test, or classify it in the state shard." | suite.unclassified_failures != set()],
	["Cover the missed lines and branches. Only passed tests count." | not source.is_met_with_blockers],
	["Assert the results of the calls." | suite.shortfalls != []],
	["Make the tests repeatable." | mutation.error],
	["Add assertions that fail on the surviving mutants." | mutation.counts; mutation.shortfalls != []],
])
