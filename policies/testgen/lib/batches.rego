# METADATA
# description: Reads batch files, one of which each claim writes.
package testgen.lib.batches

import data.testgen.lib.baseline
import data.testgen.lib.files
import data.testgen.lib.run

documents := read_json_files(run.claim_dirs)

find_json_files(directories) := [file.path |
	run.state
	some directory in directories
	some file in workspace.inventory(files.workspace_path(directory), [])
	regex.match(`^[^/]+\.json$`, file.name)
]

read_json_files(directories) := workspace.read_all(find_json_files(directories), {})

# The fields for `source` that a batch and an envelope share.
build_task(source) := {
	"source_path": source,
	"test_path": run.entries[source].test_path,
	"file_md5": run.entries[source].file_md5,
	"functions": baseline.assigned_functions(source),
	"coverage_config": run.config,
	"paths": run.artifact_paths(source),
}

claim_time(batch) := instant if {
	instant := time.instant(batch.value.claimed_at)
	instant != null
}

is_latest_claim(batch, source) if claim_time(batch) == time.instant(run.entries[source].claimed_at)
