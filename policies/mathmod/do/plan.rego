package mathmod.do.plan

import data.lib.objects
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.plan
import data.mathmod.lib.plan_compiler
import data.mathmod.lib.tasks

# Repairing a corrupt state requires a valid plan. If there is none, the plan is written and the state is left
# unchanged.
refusal := result if {
	result := plan_compiler.refusal
} else := tasks.corrupt_refusal if {
	plan.tasks
	not tasks.is_missing
	not tasks.doc
} else := refusals.build_with_command(
	"ACTIVE_LEASE",
	$"{min(_leased_ids)} is running on the old plan",
	commands.resume,
) if {
	_migration == "reset"
	_leased_ids != set()
}

answer := {
	"questions": plan_compiler.questions,
	"task_ids": [task.task_id | some task in plan_compiler.tasks],
	"migration": _migration,
}

effects := array.flatten([
	documents.write_json("execution_plan", {
		"planning_inputs": plan.input_digests,
		"questions": plan_compiler.questions,
		"tasks": plan_compiler.tasks,
	}),
	[documents.write_json("execution_state", objects.merge_shallow(tasks.doc.value, {"tasks": _rows})) |
		_migration != "none"
	],
	event_log.append_event("plan", {"migration": _migration}),
])

default _migration := "reset"

_migration := "none" if {
	not tasks.doc
} else := "kept" if {
	documents.read_optional("execution_plan").value.planning_inputs == plan.input_digests
}

_leased_ids contains id if {
	some id, row in tasks.stored
	not endswith(id, ":anchor")
	tasks.has_lease(row)
}

_rows := tasks.refresh_rows({task.task_id: _migrate_row(task) | some task in plan_compiler.tasks}, plan_compiler.tasks)

_migrate_row(task) := row if {
	row := tasks.stored[task.task_id]
	_is_kept(task, row)
} else := tasks.reset_row(object.get(tasks.stored, task.task_id, {}))

_is_kept(_, _) if _migration == "kept"

# A running anchor task is kept, because its worker is the one that edits the planning files.
_is_kept(task, row) if {
	task.action == "anchor"
	row.status in {"DONE", "RUNNING"}
}
