# METADATA
# description: Relates a run to the other runs of the workspace. A run is identified by the path of its state file.
package workflow.lib.runs

import data.lib.paths
import data.workflow.lib.artifacts
import data.workflow.lib.directories
import data.workflow.lib.run_state

archive_directory := ".cannbot/archive"

# The valid states of all runs but the one in `state_path`, including the archived ones, by path.
read_others(state_path) := {path: _read_state(path) | some path in _state_paths; path != state_path}

# `path` is delivered by a finished run, and a later or an open run outputs it too. That run then audits it.
is_superseded(state_path, state, path) if {
	run_state.compute_status(state) == "done"
	some other in read_others(state_path)
	_is_later(other, state)
	some output_path in artifacts.resolve_output_paths(other.operator)
	artifacts.has_overlap(paths.clean(path), output_path)
}

# A message for each of `outputs` that an open run has delivered, so that writing it would invalidate that run.
find_conflicts(state_path, outputs) := [message |
	some other_path, other in read_others(state_path)
	run_state.is_open(other)
	some name, _ in other.digests
	some artifact in outputs
	not artifact.shared
	artifacts.has_overlap(artifact.clean_path, paths.clean(other.deliverables[name]))
	message := $"{artifact.path} belongs to the open run {text.show(other.operator)} in {other_path}"
]

# A message for each of `outputs` that is exactly what another run delivered.
find_reuses(state_path, outputs) := [message |
	some other in read_others(state_path)
	not other.aborted
	some name, digest in other.digests
	some artifact in outputs
	not artifact.shared
	artifact.clean_path == paths.clean(other.deliverables[name])
	artifacts.compute_digest(artifact) == digest
	message := $"{artifact.path} is unchanged since the run {text.show(other.operator)} delivered it"
]

_state_paths := directories.find_state_files(".") | {entry.path |
	some entry in workspace.list(archive_directory)
	endswith(entry.path, ".json")
}

_read_state(path) := run_state.normalize_state(value) if {
	value := workspace.read_with(path, {"optional": true}).value
	run_state.is_valid(value)
}

_is_later(other, _) if run_state.is_open(other)

_is_later(other, state) if _build_sort_key(other) > _build_sort_key(state)

_build_sort_key(state) := [object.get(state, "sequence", 0), object.get(state, "updated_at", "")]
