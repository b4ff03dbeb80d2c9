# METADATA
# description: Builds the run result that --output names from its directory of raw evidence.
package testgen.lib.results

import data.lib.effect
import data.testgen.lib.baseline
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.outputs
import data.testgen.lib.pytest
import data.testgen.lib.refusals
import data.testgen.lib.run

output_stem := regex.replace(filepath.base(files.clean_path(input.flags.output)), `\.[^.]*$`, "")

raw_dir := run.shards_path($"raw/{output_stem}")

record_path := $"{raw_dir}/run.json"

record := files.valid_document(files.read_document(record_path, "json"), "testgen.#RunRecord").value

# The source whose raw evidence is in raw_dir, if any.
evidence_source := [path | some path, _ in run.entries; run.source_slug(path) == output_stem][0]

output_refusal := result if {
	result := refusals.check_output(input.flags.output)
} else := refusals.build("outside-boundary", message) if {
	output_stem in {"", ".", ".."}
	message := $"{text.show(input.flags.output)} is not a valid name for a run result"
} else := refusals.check_writable([raw_dir])

# The file_md5 and functions of each source, from `baseline_path`, or from the process file if that is null.
load_sources(null) := {path: {"file_md5": entry.file_md5, "functions": baseline.source_functions(path)} |
	some path, entry in run.entries
}

load_sources(baseline_path) := entries if {
	baseline_path != null
	entries := baseline.entries with input.flags.baseline as baseline_path
}

build_effects(result) := outputs.build_effects(effect.write_json(path, result), if_foreign) if {
	path := files.clean_path(input.flags.output)
	keys := {"language", "return_code", "tool_status"}
	if_foreign := outputs.choose_if_foreign(path, run.shards_path("run_results"), keys)
}

run_result := object.union(_header, {"return_code": 4, "error": record.error}) if {
	is_string(record.error)
} else := object.union_n([_header, _diagnostics, {
	"return_code": _return_code,
	"scope_sources": _scope,
	"md5_drifts": [_describe_drift(path) |
		some path in files.drifted_paths({path: _sources[path].file_md5 | some path in _scope})
	],
	"tests": _tests,
	"case_id_index": {id: max(indexes) | some id, indexes in _indexes_by_case_id},
	"summary": _summary,
	"coverage": {path: _source_coverage(measurement, _source_functions(path)) | some path, measurement in _measurements},
}])

_describe_drift(path) := {
	"path": path,
	"expected_md5": _sources[path].file_md5,
	"actual_md5": files.compute_md5s([path])[path],
}

_header := {
	"language": "python",
	"generated_at": record.started_at,
	"tool_status": object.get(record, "tool_status", {}),
}

# If pytest ran no tests or did not finish, only its output shows the cause.
_diagnostics.pytest_output := record.output if _return_code in {3, 5}

_sources := load_sources(object.get(record, "baseline", null))

_scope := record.scope_sources if {
	record.scope_sources != []
} else := sort(object.keys(_sources))

_repo_root := object.get(record, "repo_root", ".")

_junit := files.read_document($"{raw_dir}/junit.xml", "xml")

_report := files.read_document($"{raw_dir}/coverage.json", "json").value

default _return_code := 0

_return_code := 5 if {
	record.exit_code == 5
} else := 3 if {
	not _has_pytest_finished
} else := 1 if {
	_count_tests("failed") + _count_tests("error") > 0
} else := 2 if {
	object.get(record, "with_coverage", true) == true
	{path | some path in _scope} != object.keys(_measurements)
}

_has_pytest_finished if {
	record.exit_code in {0, 1}
	_junit.id
}

_junit_entries := [object.union(entry, {"test_file": _find_test_file(entry)}) |
	some entry in pytest.parse_junit(_junit)
]

_find_test_file(entry) := record.test_file if {
	is_string(record.test_file)
} else := file if {
	parts := split(entry.classname, ".")
	file := [path |
		some i, _ in parts
		path := filepath.join(_repo_root, $"{concat("/", array.slice(parts, 0, i + 1))}.py")
		files.exists(path)
	][0]
} else := null

_tests := [object.union(entry, {"case_id": _find_case_id(entry)}) | some entry in _junit_entries]

# If a test name is defined twice, the later definition applies.
_find_case_id(entry) := max(object.get(_case_ids_by_test, [key], []))[1] if {
	entry.test_file != null
	key := [entry.test_file, pytest.identify_test(entry, entry.test_file)]
} else := null

_case_ids_by_test[[file, object.filter(test, ["classes", "name"])]] contains [test.index, test.case_id] if {
	some file in {entry.test_file | some entry in _junit_entries; entry.test_file != null}
	some test in pytest.collect_tests(files.read_python(file))
}

_indexes_by_case_id := grouping.by_key([[test.case_id, i] |
	some i, test in _tests
	test.case_id != null
])

_count_tests(status) := count([1 | some test in _tests; test.status == status])

_summary := {
	"total_tests": count(_tests),
	"passed": _count_tests("passed"),
	"failed": _count_tests("failed"),
	"errors": _count_tests("error"),
	"skipped": _count_tests("skipped"),
	"pass_rate": coverage.compute_rate({"covered": _count_tests("passed"), "total": max([1, count(_tests)])}),
	"coverage": summarize_coverage(coverage.sum_measurements([measurement | some measurement in _measurements])),
}

_measurements[path] := coverage.measure_from_report(file_coverage.value, functions) if {
	some path in _scope
	functions := baseline.filter_required(_source_functions(path))
	key := coverage.find_report_key(_report, path, _repo_root)
	file_coverage := files.valid_document({"value": _report.files[key]}, "testgen.#FileCoverage")
}

_source_functions(path) := object.get(_sources, [path, "functions"], {})

summarize_coverage(measurement) := object.union(
	coverage.compute_rates(measurement),
	coverage.flatten_counts(measurement, coverage.metrics),
)

_source_coverage(measurement, functions) := object.union(summarize_coverage(measurement), {
	"missed_lines": measurement.missed_lines,
	"missed_branches": measurement.missed_branches,
	"functions": {key: {
		"line_range": functions[key].line_range,
		"statement_rate": coverage.compute_rate(function.statement),
		"covered": function.function.covered == 1,
		"missed_lines": function.missed_lines,
		"missed_branches": function.missed_branches,
	} |
		some key, function in measurement.functions
	},
})
