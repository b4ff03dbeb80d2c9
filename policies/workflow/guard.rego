package workflow.guard

import data.lib.paths
import data.workflow.lib.access
import data.workflow.lib.directories
import data.workflow.lib.model

# The protection applies to a sub-agent even if its role is unknown.
denials contains access.protected_path_denial(_role, path) if {
	_is_identified
	some path in _touched_paths
}

denials contains result if {
	_role != ""
	some target in _write_targets
	not model.first_error
	result := access.write_denial(_role, target)

	# Outside a run, a host's own agents are not limited to a category.
	result.code != "unknown-role"
}

denials contains access.least_role_denial(target) if {
	_is_identified
	count(_write_targets) > 0
	not model.first_error
	not access.has_role(_role)
	_has_open_run
	some target in _write_targets
}

denials contains {"code": "bad-manifest", "message": message} if {
	_is_limited
	count(_write_targets) > 0
	error := model.first_error
	message := $"write permissions are unknown until this is corrected: {error.path}:{error.line}: {error.message}"
}

# Without its state file, an unfinished run would no longer fail the check.
denials contains {"code": "open-run", "message": message, "needs_user": true} if {
	count(_removed_paths) > 0
	some path in directories.find_state_files(".")
	paths.is_under(path, _removed_paths)
	_is_open(path)
	message := $"{path} contains a run that is not finished, so removing it is the user's decision."
}

# Overwriting the state file could mark every stage as completed.
denials contains {"code": "open-run", "message": message, "needs_user": true} if {
	count(_written_state_paths) > 0
	some path in directories.find_state_files(".")
	paths.is_under(path, _written_state_paths)
	_is_open(path)
	message := $"{path} contains a run that is not finished, so overwriting it is the user's decision."
}

# The manifest defines the run's stages, round limits and minimum scores. An invalid manifest may be repaired.
denials contains {"code": "open-run", "message": message, "needs_user": true} if {
	some changed in _changed_paths
	endswith(changed, directories.manifest_name)
	not workspace.read_with(changed, {"optional": true}).error
	changed in {directories.manifest_name, model.path}
	not model.first_error
	some path in directories.find_state_files(".")
	_is_open(path)
	message := $"{changed} defines the unfinished run in {path}, so changing it is the user's decision."
}

# A check's script decides whether a stage passes, as the manifest does.
denials contains {"code": "open-run", "message": message, "needs_user": true} if {
	count(_changed_paths) > 0
	some path, state in access.raw_states
	some stored in state.check_digests
	some file, _ in stored.files
	paths.is_under(access.resolve_path(file), _changed_paths)
	_is_open(path)
	message := $"{file} is part of a check of the unfinished run in {path}, so changing it is the user's decision."
}

_has_open_run if {
	some path in directories.find_state_files(".")
	_is_open(path)
}

_is_open(path) if {
	not _has_ended(path)
	some stage in model.stages
	not stage.id in _completed_stages(path)
}

_is_open(path) if {
	not _has_ended(path)
	model.first_error
}

_has_ended(path) if {
	some key in ["closed", "aborted"]
	is_object(access.raw_states[path][key])
}

# It is empty for a state file that does not parse.
_completed_stages(path) := {id | some id in access.raw_states[path].completed_stages}

_written_paths contains write.path if {
	some write in input.writes
	write.op == "write"
}

# An existing path that a program such as "git restore" overwrites if its content differs.
_written_paths contains write.path if {
	some write in input.writes
	write.intent == "write"
	paths.is_file(write.path)
}

_written_state_paths contains path if {
	some path in _written_paths
	filepath.within(path, ".cannbot")
}

_written_state_paths contains write.path if {
	some write in input.writes
	write.intent == "write"
	filepath.within(write.path, ".cannbot")
}

_removed_paths contains write.path if {
	some write in input.writes
	write.op == "remove"
}

# A path with an unknown last component, as the hook reports for "find .cannbot -delete".
_removed_paths contains filepath.dir(write.path) if {
	some write in input.writes
	write.intent == "remove"
	regex.match(`^\.cannbot/([^/]+/)?\*$`, write.path)
}

# A plugin's agent is named PLUGIN:ROLE.
_role := regex.replace(input.role, `^.*:`, "")

_is_identified if _role != ""

_is_identified if input.subagent

_is_limited if _role != ""

_is_limited if {
	input.subagent
	_has_open_run
}

_touched_paths contains write.path if some write in input.writes

_touched_paths contains path if {
	count(_changed_paths) > 0
	some path in (directories.find_state_files(".") | {".cannbot/permissions"})
	paths.is_under(path, _changed_paths)
	directories.has_entry(path)
}

_write_targets contains {"clean_path": path, "is_directory": workspace.resolve(path).kind == "folder"} if {
	some path in _changed_paths
}

_write_targets contains {"clean_path": path, "is_directory": false} if {
	count(_changed_paths) > 0
	some path, _ in access.owners_by_path
	paths.is_under(path, _changed_paths)
	paths.is_file(path)
}

# A directory in this set represents all of its contents, whether it is removed or overwritten.
_changed_paths contains path if some path in _written_paths

_changed_paths contains write.path if {
	some write in input.writes
	write.op == "remove"
	directories.has_entry(write.path)
	not regex.match(`(^|/)(__pycache__|\.(pytest|mypy|ruff)_cache)(/|$)`, write.path)
}
