# METADATA
# description: Reads the process file. Rules derived from it are undefined unless it parses and matches its schema.
package testgen.lib.run

import data.library.testgen.protocol
import data.testgen.lib.files

path := object.get(input, ["flags", "process"], files.default_process_path)

# Subject discovery ignores a parse error, which the gates report.
doc := workspace.read_with(files.workspace_path(path), {"optional": true}) if {
	input.is_discovering_subjects
} else := files.read_document(path, "json")

state := files.valid_document(doc, "testgen.#Process").value

entries := state.files

is_managed if state.managed_by == "evaluate"

# mutation_threshold has no default here, so that a run that was started without it continues without it.
config := object.union(
	object.remove(protocol.coverage_config, ["mutation_threshold"]),
	object.get(state, "coverage_config", {}),
)

threshold_names := ["statement_threshold", "branch_threshold", "function_threshold", "mutation_threshold"]

max_iterations := object.get(state, "max_iterations", protocol.max_iterations)

default shards_root := ".test"

shards_root := files.clean_path(state.shards_root)

default_claim_dir := shards_path("claim_batch")

claim_dirs := {default_claim_dir} | {directory | some directory in state.claim_dirs}

baseline_path := files.clean_path(input.flags.baseline) if {
	input.flags.baseline
} else := files.clean_path(state.baseline_ref) if {
	state.baseline_ref
} else := files.default_baseline_path

snapshot_path := shards_path("snapshot.json")

output_paths := {
	"state": $"{files.generated_dir}/test_run_state.json",
	"bugs": shards_path("source_bugs.json"),
	"report": $"{files.generated_dir}/per_file_report.md",
}

# The path of `name` in the shards directory.
shards_path(name) := $"{shards_root}/{name}"

is_valid_shards_root(directory) if files.resolve_path(directory) == files.workspace_path(".test")

is_valid_shards_root(directory) if files.is_in_test_dirs(directory)

pending_sources contains source if {
	some source, entry in entries
	entry.status == "pending"
}

# regal ignore:rule-name-repeats-package
running_sources contains source if {
	some source, entry in entries
	entry.status == "running"
}

finished_sources contains source if {
	some source, entry in entries
	is_finished(entry)
}

# The finished sources that must have evidence.
settled_sources contains source if {
	some source in finished_sources
	_has_evidence(entries[source])
}

is_finished(entry) if entry.status in {"completed", "unmet", "abandoned"}

is_exhausted(entry) if [entry.status, entry.abandon_reason] == ["abandoned", "exhausted_attempts"]

# The entry fields that abandon a source after its last attempt.
exhausted_fields := {"status": "abandoned", "abandon_reason": "exhausted_attempts", "finished_at": input.now}

# The fields of coverage_config that the flags of init and configure set.
threshold_flags := object.filter(input.flags, threshold_names)

counter_value(entry, name) := object.get(entry, name, 0)

count_by_status(source_entries) := {status: count([1 | some entry in source_entries; entry.status == status]) |
	some status in ["pending", "running", "completed", "unmet", "abandoned"]
}

default_slug(source) := slug if {
	slug := trim(regex.replace(source, `[^A-Za-z0-9]+`, "_"), "_")
	slug != ""
} else := "file"

source_slug(source) := slug if {
	slug := entries[source].slug
} else := default_slug(source)

slug_collisions := find_collisions({source: source_slug(source) | some source, _ in entries})

# `slugs` maps sources to slugs. Returns each set of sources whose slugs are equal, ignoring case.
find_collisions(slugs) := {sources |
	some sources in grouping.by_key([[lower(slug), source] | some source, slug in slugs])
	count(sources) > 1
}

artifact_paths(source) := {
	"slug": slug,
	"run_result": shards_path($"run_results/{slug}.json"),
	"state_shard": shards_path($"state_shards/{slug}.json"),
	"bug_shard": shards_path($"bug_shards/{slug}.json"),
	"heartbeat": shards_path($"heartbeats/{slug}.txt"),
} if {
	slug := source_slug(source)
}

_has_evidence(entry) if entry.status != "abandoned"

_has_evidence(entry) if entry.abandon_reason == "all_source_bugs"
