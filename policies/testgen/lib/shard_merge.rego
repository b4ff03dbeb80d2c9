# METADATA
# description: Logic shared by merge-state and merge-bugs. A `kind` is "state_shard" or "bug_shard".
package testgen.lib.shard_merge

import data.testgen.lib.batches
import data.testgen.lib.coverage
import data.testgen.lib.files
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.schedule
import data.testgen.lib.source

output_path(default_path) := files.clean_path(object.get(input.flags, "output", default_path))

# Returns {valid_shards: {source: path}, errors, skipped}. Only the shards of settled sources yield errors.
validate_shards(kind) := {
	"valid_shards": valid_shards,
	"errors": [error | some path in run.settled_sources; some error in errors_by_source[path]],
	"skipped": sort({path | some path in batches.find_json_files([directory])} - {path | some path in valid_shards}),
} if {
	directory := files.clean_path(object.get(input.flags, "shards_dir", run.shards_path($"{kind}s")))
	shard_paths := {path: filepath.join(directory, concat("", [run.source_slug(path), ".json"])) |
		some path, _ in run.entries
	}
	errors_by_source := {path: refusals.artifact_errors(path, {kind: shard}) |
		some path, shard in shard_paths
		_is_shard_expected(path, shard)
	}
	valid_shards := {path: shard_paths[path] | some path, errors in errors_by_source; errors == []}
}

build_refusal(path, validation) := result if {
	result := refusals.check_output(path)
} else := result if {
	result := refusals.no_run
} else := result if {
	result := refusals.check_none_running(schedule.live_sources)
} else := refusals.build_from_findings("bad-shard", "a settled file's shard is invalid", validation.errors)

# The coverage measurement of the settled source `path`, read from `artifacts`.
measure_source(path, artifacts) := measurement if {
	measurement := source.measurement with input.item as path with input.artifacts as artifacts
} else := coverage.unmeasured

_is_shard_expected(path, _) if path in run.settled_sources

_is_shard_expected(_, shard) if files.exists(shard)
