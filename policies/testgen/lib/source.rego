# METADATA
# description: >-
#   The source file input.item and its evidence. Each rule is undefined if its input is missing or malformed. A
#   command may override the artifact paths with input.artifacts, and require raw evidence with input.needs_raw.
package testgen.lib.source

import data.testgen.lib.baseline
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.pytest
import data.testgen.lib.run
import data.testgen.lib.shards
import data.testgen.lib.stubs

path := input.item

entry := run.entries[path]

functions := baseline.source_functions(path)

required_functions := baseline.filter_required(functions)

artifacts := overrides if {
	overrides := input.artifacts
} else := object.filter(run.artifact_paths(path), ["run_result", "state_shard", "bug_shard"])

state_doc := shards.read_state(artifacts.state_shard)

state_entry := state_doc.value.files[path]

cases := shards.source_cases(state_doc.value, path)

bugs := shards.read_bugs(artifacts.bug_shard)

run_result := shards.read_run_result(artifacts.run_result)

has_run_failed if run_result.value.return_code > 1

is_raw_required if run.is_managed

is_raw_required if input.needs_raw

raw_path(file) := run.shards_path($"raw/{run.source_slug(path)}/{file}")

raw_paths := {"record": raw_path("run.json"), "coverage": raw_path("coverage.json"), "junit": raw_path("junit.xml")}

record_doc := files.read_document(raw_paths.record, "json")

record := files.valid_document(record_doc, "testgen.#RunRecord").value

report := files.read_document(raw_paths.coverage, "json")

report_key := coverage.find_report_key(report.value, path, _repo_root)

file_coverage := files.valid_document({"value": report.value.files[report_key]}, "testgen.#FileCoverage").value

# There is no raw evidence, so coverage is read from the run result, as the original scripts wrote it.
has_only_run_result if {
	not is_raw_required
	not report
	run_result
}

# The report has only the passed tests. A failed test is added if it exposes a bug in the source.
measurement := coverage.measure_from_report(coverage.add_tests(file_coverage, _bug_tests), required_functions) if {
	file_coverage
} else := coverage.unmeasured if {
	report.id
	not report_key
} else := coverage.measure_from_run_result(counts.value, required_functions) if {
	has_only_run_result
	counts := files.valid_document({"value": run_result.value.coverage[path]}, "testgen.#Counts")
} else := coverage.unmeasured if {
	has_only_run_result
} else := coverage.unmeasured if {
	not report
	has_run_failed
}

unmet_metrics := coverage.unmet_metrics(measurement, run.config)

shortfalls := [shortfall |
	some metric in unmet_metrics
	percentage := coverage.format_percentage(measurement[metric])
	shortfall := $"{metric} {percentage} < {coverage.metric_threshold(run.config, metric)}"
]

blocker_violations := schema.check("testgen.#Blockers", state_doc.value, ["files", path, "blockers"])

default blockers := []

blockers := state_entry.blockers if {
	blocker_violations == []
	state_entry.blockers != null
}

is_met_with_blockers if _is_met_with_blockers(measurement)

# The thresholds are met if each failed test turns out to expose a bug in the source.
can_meet_thresholds if {
	file := coverage.add_tests(file_coverage, object.get(file_coverage, "failed_tests", []))
	_is_met_with_blockers(coverage.measure_from_report(file, required_functions))
}

functions_with_gaps := coverage.functions_with_gaps(measurement) if baseline.recorded_functions(path)

# The functions with coverage gaps that have no source_bug or failed_persistent case.
unexplained_gaps := functions_with_gaps - {item.function | some item in cases; shards.is_source_failure(item.case)}

_is_met_with_blockers(measured) if {
	# No blocker covers a function that no test entered, unless it is abstract or a stub.
	protected_lines := {line |
		blockers != []
		some key, function in measured.functions
		function.function == {"covered": 0, "total": 1}
		not stubs.is_stub(path, functions[key].line_range, function.missed_lines)
		some line in function.missed_lines
	}
	coverage.unmet_metrics(coverage.exclude_blocked(measured, blockers, protected_lines), run.config) == []
}

_bug_tests := [test |
	some test in file_coverage.failed_tests
	some item in cases
	shards.is_source_bug(item.case)
	pytest.is_name_of_test(item.case.test_name, test, entry.test_path)
]

default _repo_root := "."

_repo_root := record.repo_root
