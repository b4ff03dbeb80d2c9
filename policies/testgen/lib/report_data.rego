# METADATA
# description: The content of the report, shared by its Markdown and JSON formats.
package testgen.lib.report_data

import data.lib.objects
import data.testgen.lib.baseline
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.mutation
import data.testgen.lib.pytest
import data.testgen.lib.results
import data.testgen.lib.run
import data.testgen.lib.shard_merge
import data.testgen.lib.shards

merged_state := files.valid_document(doc, "testgen.#MergedState").value if {
	doc := files.read_document(files.clean_path(input.flags.run_state), "json")
}

bugs_doc := files.read_document(files.clean_path(object.get(input.flags, "source_bugs", run.output_paths.bugs)), "json")

bugs := [bug | some bug in bugs_doc.value.bugs; is_object(bug); not shards.is_placeholder_bug(bug)]

measurements := {path: shard_merge.measure_source(path, _artifact_paths(path)) | some path in run.settled_sources}

mutation_details[path] := details if {
	some path in run.settled_sources
	details := mutation.details with input.item as path
}

total_measurement := coverage.sum_measurements([measurement | some measurement in measurements])

cases := shards.all_cases(merged_state)

abandoned_sources := [objects.filter_with_defaults(object.union(entry, {"path": path}), _abandoned_defaults) |
	some path, entry in run.entries
	entry.status == "abandoned"
]

sources := [{
	"file": path,
	"test_path": entry.test_path,
	"status": entry.status,
	"file_coverage": _file_coverage(path),
	"mutation": object.get(mutation_details, path, null),
	"functions": _function_details(path),
	"source_bugs": [bugs[i] | some i in object.get(_bugs_by_file, path, [])],
	"dispatch_result": object.get(entry, "result", null),
} |
	some path, entry in run.entries
]

_abandoned_defaults := {"path": null, "abandon_reason": null, "last_error_category": null}

_bugs_by_file := grouping.by_key([[bug.file, i] | some i, bug in bugs])

_artifact_paths(path) := object.union(run.artifact_paths(path), {"run_result": result_path}) if {
	result_path := files.clean_path(input.flags.run_result)
} else := object.union(run.artifact_paths(path), {"run_result": result_path}) if {
	result_path := filepath.join(files.clean_path(input.flags.run_results_dir), $"{run.source_slug(path)}.json")
} else := run.artifact_paths(path)

default _file_coverage(_) := null

_file_coverage(path) := results.summarize_coverage(measurements[path])

_function_details(path) := [{
	"function": key,
	"signature": object.get(function, "signature", ""),
	"line_range": function.line_range,
	"dimensions": object.get(function, "dimensions", []),
	"statement_rate": _statement_rate(measurement),
	"missed_lines": object.get(measurement, "missed_lines", []),
	"missed_branches": object.get(measurement, "missed_branches", []),
	"cases": [_add_traceback(case, failures, test_path) | some case in function_cases],
} |
	some key, function in baseline.source_functions(path)
	function_cases := object.get(merged_state, ["files", path, "functions", key, "cases"], [])
	measurement := object.get(measurements, [path, "functions", key], {})
] if {
	test_path := run.entries[path].test_path
	failures := [test |
		some test in shards.read_run_result(_artifact_paths(path).run_result).value.tests
		test.status in {"failed", "error"}
		is_string(test.traceback)
		_is_in_test_file(test, test_path)
	]
}

# One run result may contain the tests of many files.
_is_in_test_file(test, test_path) if endswith($"/{test.test_file}", $"/{test_path}")

_is_in_test_file(test, test_path) if {
	contains($".{test.classname}.", $".{replace(trim_suffix(test_path, ".py"), "/", ".")}.")
}

_is_in_test_file(test, _) if {
	not input.flags.run_result
	object.get(test, "test_file", null) in {null, ""}
}

_statement_rate(measurement) := coverage.compute_rate(measurement.statement) if {
	measurement.statement
} else := object.get(measurement, "stated_rate", null)

_add_traceback(case, failures, test_path) := object.union(case, {"traceback": substring(traceback, 0, 1200)}) if {
	traceback := [test.traceback |
		some test in failures
		pytest.is_name_of_test(case.test_name, pytest.identify_test(test, test_path), test_path)
	][0]
} else := case
