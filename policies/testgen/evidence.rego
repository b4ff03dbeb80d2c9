package testgen.evidence

import data.lib.finding
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.mutation
import data.testgen.lib.run
import data.testgen.lib.run_finding
import data.testgen.lib.source

# METADATA
# scope: document
# title: A managed run keeps its raw evidence
# description: >-
#   `run.json`, `coverage.json` or `junit.xml` is missing, or `run.json` violates its schema. After a run that ended
#   early, only `run.json` is required.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run the tests with evaluate do testgen.run.
findings["raw-missing"] contains run_finding.in_file(path, $"this evidence for {source.path} is missing") if {
	source.is_raw_required
	some path in _required_paths
	not files.exists(path)
}

findings["raw-missing"] contains result if {
	source.is_raw_required
	some result in finding.of_shape(source.record_doc, "testgen.#RunRecord")
}

# METADATA
# title: A source that meets its coverage thresholds has a mutation score
# description: >-
#   The run has a `mutation_threshold`, but `mutation.json` is missing, is malformed or omits the source, as when a
#   blocker was added after the last run.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run the tests again with evaluate do testgen.run.
findings["mutation-missing"] contains run_finding.in_file(mutation.path, $"{source.path} has no mutation score") if {
	mutation.is_missing
}

# METADATA
# title: Coverage comes from coverage.py's own report
# description: A run by the original scripts has only the run result, which an agent could have written.
# custom:
#   strength: SHOULD
#   source: testgen-pack
#   fix: Run the tests again with evaluate do testgen.run.
findings.unverified contains _result_finding("coverage", "is measured from its run result alone") if {
	source.has_only_run_result
}

# METADATA
# title: The tests of a completed source ran
# description: Its `return_code` is neither 0 nor 1.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file.
findings["run-broken"] contains _result_finding("return_code", $"is completed, but its run ended with code {code}") if {
	source.entry.status == "completed"
	code := source.run_result.value.return_code
	not code in {0, 1}
}

# METADATA
# title: A completed source has coverage data
# description: It is absent from the coverage report.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Requeue the file, and run its tests with its directory in --source-dirs.
findings["not-measured"] contains _result_finding("coverage", "is completed, but is in no coverage report") if {
	source.entry.status == "completed"
	source.measurement == coverage.unmeasured
}

# METADATA
# title: Branch coverage was measured
# description: The report's `meta.branch_coverage` is not true.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: python-tools
#   fix: Run the tests with evaluate do testgen.run.
findings["no-branch-data"] contains finding.at(source.report, ["meta"], "the report has no branch data") if {
	source.report.id
	not source.report.value.meta.branch_coverage == true
}

# METADATA
# scope: document
# title: The coverage report is consistent
# description: >-
#   The source's covered and missing counts do not sum to the total, the list of missing lines disagrees with their
#   count, or a field is malformed.
# custom:
#   strength: TECHNICAL_CONSTRAINT
#   source: python-tools
#   fix: Run the tests again, and do not edit the report.
findings["raw-inconsistent"] contains finding.at(source.report, pointer, message) if {
	some name, [reported, counted] in _totals_and_sums
	reported != counted
	pointer := ["files", source.report_key, "summary"] # regal ignore:non-loop-expression
	message := $"{name} of {source.path} is {reported}, but its parts make {counted}"
}

findings["raw-inconsistent"] contains finding.of_violation(source.report, violation) if {
	some violation in schema.check("testgen.#FileCoverage", source.report.value, ["files", source.report_key])
}

# METADATA
# title: The last run was complete
# description: It used `--only-cases`, `--no-coverage`, `--cov-append` or `--tests`.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run the envelope's command unchanged.
findings["partial-run"] contains _result_finding("return_code", "was last run only in part") if source.record.partial

# METADATA
# title: Nothing has changed since the last run
# description: The test file or a source no longer matches its md5 in `run.json`.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run the tests again.
findings.stale contains run_finding.in_file(path, "this has changed since its tests were last run") if {
	some path in files.drifted_paths(source.record.md5)
}

# METADATA
# title: The run belongs to this attempt
# description: In a managed run, `generated_at` is earlier than the file's `claimed_at`, or is not a valid time.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run the tests again.
findings["predates-claim"] contains _result_finding("generated_at", message) if {
	run.is_managed
	time.instant(source.run_result.value.generated_at) < time.instant(source.entry.claimed_at)
	message := $"was claimed at {source.entry.claimed_at}, after this run"
}

# METADATA
# title: The run result matches the coverage report
# description: The source's statement or branch counts differ from those in `coverage.json`.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Build it again with evaluate do testgen.collect.
findings["run-result-mismatch"] contains _result_finding("coverage", message) if {
	measurement := coverage.measure_from_report(source.file_coverage, {})
	some name, measured in coverage.flatten_counts(measurement, ["statement", "branch"])
	reported := object.get(source.run_result.value, ["coverage", source.path, name], null)
	reported != measured
	message := $"has {name} {reported}, where the report has {measured}"
}

# METADATA
# title: No source had drifted when the tests ran
# description: The run result's `md5_drifts` is not empty.
# custom:
#   strength: SHOULD
#   source: testgen-skill
#   fix: If you changed the source, undo your change and run the tests again. Otherwise ask the user.
findings["drift-reported"] contains _result_finding("md5_drifts", message) if {
	source.run_result.value.md5_drifts[0]
	message := "was run while a source differed from the baseline"
}

_result_finding(field, message) := finding.at(source.run_result, [field], $"{source.path} {message}")

_required_paths := [source.raw_paths.record] if {
	source.has_run_failed
} else := source.raw_paths

_totals_and_sums := {
	"num_statements": [summary.num_statements, summary.covered_lines + summary.missing_lines],
	"num_branches": [summary.num_branches, summary.covered_branches + summary.missing_branches],
	"missing_lines": [summary.missing_lines, count(source.file_coverage.missing_lines)],
} if {
	defaults := {"num_branches": 0, "covered_branches": 0, "missing_branches": 0}
	summary := object.union(defaults, source.file_coverage.summary)
}
