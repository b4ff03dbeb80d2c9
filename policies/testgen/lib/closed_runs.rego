# METADATA
# description: What the closed runs have already tested.
package testgen.lib.closed_runs

import data.testgen.lib.files
import data.testgen.lib.history
import data.testgen.lib.run

# Each source's entry in the last closed run that had it, if that run completed it and its test file still exists.
completed_entries[source] := entry if {
	some source, versions in grouping.by_key([[path, [filepath.dir(doc.path), version]] |
		some doc in _process_docs
		some path, version in files.valid_document(doc, "testgen.#Process").value.files
	])
	entry := max(versions)[1]
	entry.status == "completed"
	files.exists(entry.test_path)
}

# Maps the key of each function that the process file's `entry` has tests for to its md5.
collect_function_md5s(entry) := object.union(
	object.get(entry, "unchanged_functions", {}),
	{key: function.func_md5 | some key, function in entry.functions},
)

_shards_root := run.shards_root if {
	run.state
} else := history.shards_root

_process_docs := workspace.read_all(
	[file.path | some file in workspace.find(files.workspace_path($"{_shards_root}/closed"), "*/generate_process.json")],
	{"optional": true},
)
