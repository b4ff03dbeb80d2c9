package testgen.do.close

import data.testgen.lib.files
import data.testgen.lib.owned_effect
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.no_run
} else := result if {
	result := refusals.build_from_findings("not-passing", "the audit fails", refusals.gate_errors(
		["baseline", "boundary", "process", "shard", "cases", "evidence", "status", "dispatch", "final"],
		{"subject": {"path": ".", "settled": sort(run.settled_sources)}},
	))
} else := refusals.check_writable([run.path, _archive_dir])

effects := array.flatten([
	[owned_effect.copy_file(destination, source_path) | some destination, source_path in _sources_by_destination],
	[owned_effect.remove_path(source_path) |
		some source_path in _sources_by_destination
		files.is_in_test_dirs(source_path)
	],
])

answer := {"closed": _archive_dir}

_archive_dir := files.unused_path(run.shards_path($"closed/{input.now}"), "")

_sources_by_destination := {
	$"{_archive_dir}/test_cases.json": run.baseline_path,
	$"{_archive_dir}/generate_process.json": run.path,
}
