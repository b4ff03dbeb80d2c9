package testgen.final

import data.lib.finding
import data.testgen.lib.delivered_suite
import data.testgen.lib.files
import data.testgen.lib.run
import data.testgen.lib.run_finding
import data.testgen.lib.shards

# METADATA
# title: A finished run has its outputs
# description: >-
#   The merged state, the merged bugs or the report is absent. This gate checks nothing until every file is
#   finished.
# custom:
#   strength: SHOULD
#   source: testgen-skill
#   fix: Run testgen.merge-state, testgen.merge-bugs and testgen.report.
findings["output-missing"] contains run_finding.in_file(path, "this output of the run is missing") if {
	some path in _output_paths
	not files.exists(path)
}

# METADATA
# title: The merged state is current
# description: A settled file's cases differ from its shard's in function, id or status.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Run evaluate do testgen.merge-state.
findings["state-stale"] contains finding.at(_state_doc, ["files", source], message) if {
	some source in run.settled_sources
	merged_statuses := _case_statuses(_state_doc.value, source)
	merged_statuses != _case_statuses(shards.read_state(run.artifact_paths(source).state_shard).value, source)
	message := $"the cases of {source} are not its shard's"
}

# METADATA
# title: The merged state's summary matches its cases
# description: >-
#   `total_cases`, `passed`, `failed` or `source_bugs` disagrees with the cases in the same file.
# custom:
#   strength: MUST
#   source: testgen-scripts
#   fix: Run evaluate do testgen.merge-state.
findings["summary-wrong"] contains finding.at(_state_doc, ["summary", name], message) if {
	some name, counted in shards.count_cases(shards.all_cases(_state_doc.value))
	not _has_summary_value(name, counted)
	message := $"summary.{name} must be {counted}, as the cases have it"
}

# METADATA
# title: The merged bugs are current
# description: A bug of a settled file is missing from the merged bugs.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Run evaluate do testgen.merge-bugs.
findings["bugs-stale"] contains finding.in_file(_bugs_doc.path, $"the bug {shards.bug_key(bug)} is not here") if {
	_bugs_doc.id
	some source in run.settled_sources
	some bug in shards.read_bugs(run.artifact_paths(source).bug_shard)
	not shards.bug_key(bug) in _merged_keys
}

# METADATA
# title: The report covers every file
# description: The report does not contain the path of a source.
# custom:
#   strength: MUST
#   source: testgen-skill
#   fix: Run evaluate do testgen.report.
findings["report-omits-file"] contains finding.in_file(_report_doc.path, $"the report does not mention {source}") if {
	some source, _ in run.entries
	not source in _code_spans
	not contains(_report_doc.value, source)
	_report_doc.id
}

# METADATA
# scope: document
# title: The delivered suite passes as a whole
# description: >-
#   When all generated tests ran in one process, pytest itself failed, or a test failed that does not fail in its own
#   file's run.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Have a sub-agent fix the test file and run its envelope's command. Then run evaluate do testgen.merge-state.
findings["suite-failed"] contains finding.at(delivered_suite.record_doc, ["failures", i], message) if {
	some i, failure in _suite_record.failures
	message := $"{text.show(failure.test)} fails when the whole suite runs"
}

findings["suite-failed"] contains finding.at(delivered_suite.record_doc, ["error"], message) if {
	_suite_record.error != null
	message := "pytest cannot run the whole suite"
}

# METADATA
# scope: document
# title: The delivered suite has run as a whole
# description: >-
#   There is a report, but no valid record of the suite's run, or a test file or `conftest.py` has changed since.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: testgen-pack
#   fix: Run evaluate do testgen.merge-state.
findings["suite-stale"] contains run_finding.in_file(delivered_suite.record_path, "the whole suite has not run") if {
	_is_suite_expected
	files.exists(_output_paths.report)
	not delivered_suite.record
}

findings["suite-stale"] contains run_finding.in_file(path, "this has changed since the whole suite ran") if {
	md5s := _suite_record.md5
	some path in files.drifted_paths({name: object.get(md5s, name, "") | some name in delivered_suite.input_paths})
}

_is_suite_expected if {
	_output_paths
	delivered_suite.is_required
	delivered_suite.file_paths != []
}

_suite_record := delivered_suite.record if _is_suite_expected

_output_paths := run.output_paths if count(run.finished_sources) == count(run.entries)

_state_doc := files.read_document(_output_paths.state, "json")

_bugs_doc := files.read_document(_output_paths.bugs, "json")

_report_doc := files.read_document(_output_paths.report, "text")

# A fast path that avoids searching the whole report for each path that appears as a code span.
_code_spans := {span | some span in split(_report_doc.value, "`")}

_case_statuses(state, source) := {[item.function, item.case.id, item.case.status] |
	some item in shards.source_cases(state, source)
}

_has_summary_value(name, counted) if _state_doc.value.summary[name] == counted

_merged_keys contains shards.bug_key(bug) if some bug in _bugs_doc.value.bugs
