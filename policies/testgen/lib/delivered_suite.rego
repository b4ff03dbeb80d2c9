# METADATA
# description: The delivered suite, which is all generated tests in one pytest process, and the record of its last run.
package testgen.lib.delivered_suite

import data.testgen.lib.closed_runs
import data.testgen.lib.files
import data.testgen.lib.run

is_required if run.state.runs_suite == true

# No slug starts with a dot.
raw_dir := run.shards_path("raw/.suite")

record_path := $"{raw_dir}/suite.json"

record_doc := files.read_document(record_path, "json")

record := files.valid_document(record_doc, "testgen.#SuiteRecord").value

# This run's finished entries that have a test file, and those of closed runs whose source has not changed since.
entries := object.union(_earlier_entries, {source: entry |
	some source, entry in run.entries
	run.is_finished(entry)
	files.exists(entry.test_path)
})

file_paths := sort({files.clean_path(entry.test_path) | some entry in entries})

# The test files, and the conftest.py files that apply to them.
input_paths contains path if some path in file_paths

input_paths contains path if {
	some directory in {ancestor | some test_path in file_paths; some ancestor in filepath.ancestors(test_path)}
	path := filepath.join(directory, "conftest.py")
	files.exists(path)
}

_earlier_entries := object.remove(candidates, drifted) if {
	candidates := object.remove(closed_runs.completed_entries, object.keys(run.entries))
	drifted := files.drifted_paths({source: entry.file_md5 | some source, entry in candidates})
}
