package testgen.ask.guard

import data.testgen.guard
import data.testgen.lib.baseline
import data.testgen.lib.files
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := refusals.unknown_file if run.doc

answer := {"allow": _denial_reason == null, "reason": _denial_reason, "path": _target_path}

failed if _denial_reason != null

_target_path := files.resolve_path(input.flags.path) if {
	files.resolve_path(input.flags.path)
} else := input.flags.path

default _denial_reason := null

_denial_reason := reason if {
	input.flags.remove
	reason := guard.removal_denial_code(input.flags.path, _role)
} else := reason if {
	not input.flags.remove
	reason := guard.write_denial_code(input.flags.path, _role)
} else := "foreign-shard" if {
	not _target_path in _own_paths
	some path in _per_source_paths
	guard.is_overlapping(input.flags.path, path)
}

_role := object.get(input.flags, "role", "")

_sources := run.entries if {
	run.state
} else := baseline.entries

# The paths assigned to the sub-agent that works on --file.
_own_paths contains files.resolve_path(path) if {
	some path in object.remove(run.artifact_paths(refusals.source_path), ["slug"])
}

_own_paths contains files.resolve_path(_sources[refusals.source_path].test_path)

# The paths that are divided among the sub-agents.
_per_source_paths contains run.shards_path(name) if {
	refusals.source_path
	some name in ["state_shards", "bug_shards", "heartbeats"]
}

_per_source_paths contains entry.test_path if {
	refusals.source_path
	some entry in _sources
}
