package mathmod.do.protocol_init

import data.lib.effect
import data.lib.paths
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.plan
import data.mathmod.lib.project_files
import data.mathmod.lib.tasks
import data.mathmod.lib.validity

refusal := object.union(plan.refusal, {"command": commands.format_action("plan", [])}) if {
	not plan.tasks
} else := refusals.build_with_command("STATE_EXISTS", "the plan's tasks have a state already", commands.resume) if {
	not tasks.is_missing
	not input.flags.force
} else := refusals.build_with_command("ACTIVE_LEASE", $"{min(leased)} is running", commands.resume) if {
	leased := {id | some id, row in _valid_rows; tasks.has_lease(row)}
	leased != set()
} else := validity.refusal if {
	not "state" in _corrupt_names
}

answer := {
	"applied_epoch": _applied_epoch,
	"tasks": {id: row.status | some id, row in _rows},
	"set_aside": [_backup_path(name) | some name in _corrupt_names],
}

effects := array.flatten([
	[project_files.enable_backup(effect.copy_file(_backup_path(name), documents.file_path(name))) |
		some name in _corrupt_names
	],
	[effect.remove_path(documents.file_path(name)) | some name in (_corrupt_names - {"state"})],
	_restart_effects,
	documents.write_json("execution_state", {"applied_epoch": _applied_epoch, "tasks": _rows}),
	event_log.append_event("protocol-init", {}),
])

# The corrupt state files that --force backs up and resets. No other command can replace them.
_corrupt_names contains name if {
	input.flags.force
	some name in ["state", "reviews", "work_requests"]
	documents.load_error(name)
	paths.is_file(documents.file_path(name))
}

_backup_path(name) := $"{project_files.scratch_directory}/{name}.corrupt.json"

default _restart_effects := []

# If the epochs are lost, all work is invalidated: a pending invalidation without a restart plan restarts every
# question.
_restart_effects := array.concat(validity.withdraw_release_effects, [
	effect.remove_path(documents.file_path("restart_plan")),
	documents.write_json("state", object.union(validity.initial, {
		"status": "INVALIDATED",
		"validity_epoch": epoch,
		"strategy_epochs": epochs,
		"compute_epochs": epochs,
	})),
]) if {
	"state" in _corrupt_names
	epoch := _applied_epoch + 1
	epochs := {question: epoch | some question, _ in plan.questions}
}

# The previous state is read without schema validation, so that one invalid row does not discard the others.
_previous_state := value if {
	value := documents.read_optional("execution_state").value
	is_object(value.tasks)
}

_valid_rows[id] := object.union(tasks.initial_row, row) if {
	some id, row in _previous_state.tasks
	schema.check("mathmod.#TaskRow", row, []) == []
}

_rows := tasks.refresh_rows({id: _migrate_row(object.get(_valid_rows, id, {})) | some id, _ in plan.by_id}, plan.tasks)

_migrate_row(row) := row if {
	row.status in {"DONE", "FAILED"}
} else := tasks.reset_row(row)

default _applied_epoch := 0

# If rows are kept but their applied epoch is invalid, it defaults to 0, so that every invalidation is applied again.
_applied_epoch := validity.state.validity_epoch if {
	not _previous_state
} else := _previous_state.applied_epoch if {
	schema.check("mathmod.#Count", _previous_state.applied_epoch, []) == []
}
