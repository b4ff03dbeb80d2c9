# METADATA
# description: The execution state of the plan's tasks.
package mathmod.lib.tasks

import data.lib.finding
import data.lib.objects
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.plan
import data.mathmod.lib.validity

is_missing if documents.is_missing("execution_state")

doc := documents.read_valid("execution_state")

# The first refusal that every task command checks.
refusal := result if {
	result := plan.refusal
} else := refusals.build_with_command("NO_STATE", "the plan's tasks have no state yet", init_command) if {
	is_missing
	init_command := commands.format_action("protocol-init", [])
} else := corrupt_refusal if {
	corrupt_refusal
} else := validity.refusal

corrupt_refusal := errors.refuse_corrupt_state(min(error_findings))

error_findings contains documents.load_error("execution_state") if not is_missing

error_findings contains finding.at(doc, ["tasks", id], $"the plan has no task {text.show(id)}") if {
	plan.tasks
	some id in (object.keys(doc.value.tasks) - object.keys(plan.by_id))
}

error_findings contains finding.at(doc, ["tasks"], $"the task {id} of the plan is missing") if {
	some id in (object.keys(plan.by_id) - object.keys(doc.value.tasks))
}

# The stored rows, with defaults for missing fields.
stored := {id: object.union(initial_row, row) | some id, row in doc.value.tasks}

# The rows with recomputed statuses. Undefined unless the plan and the state are valid.
rows := refresh_rows(stored, plan.tasks) if {
	plan.tasks
	doc
	error_findings == set()
}

# The ids of the tasks that have `status`, in plan order.
ids_with_status(status) := [task.task_id | some task in plan.tasks; rows[task.task_id].status == status]

applied_epoch := object.get(doc.value, "applied_epoch", 0)

default invalidation_pending := false

invalidation_pending if applied_epoch < validity.state.validity_epoch

pending_invalidation_refusal := refusals.build_with_command(
	"INVALIDATION_PENDING",
	"an invalidation has not been applied",
	apply_command,
) if {
	invalidation_pending
	apply_command := commands.format_action("apply-invalidation", [])
}

# Phases sort by name.
unfinished_phases := {task.phase | some task in plan.tasks; rows[task.task_id].status != "DONE"}

phase := min(unfinished_phases | {"D_RELEASE"}) if rows

has_lease(row) if {
	row.status == "RUNNING"
	expiry := time.shifted(row.lease_expires_at, 0)
	is_string(expiry)
	input.now < expiry
}

initial_row := {
	"status": "PENDING",
	"attempts": 0,
	"worker_id": null,
	"claimed_at": null,
	"lease_id": null,
	"lease_expires_at": null,
	"handoff": null,
	"snapshot": null,
}

reset_row(row) := object.union(initial_row, object.filter(row, ["attempts"]))

# Recomputes the status of each waiting task from the statuses of its dependencies.
refresh_rows(task_rows, planned) := {task.task_id: _refresh_row(task, task_rows, blocked) | some task in planned} if {
	blocked := _blocked_ids(task_rows, planned)
}

# The effect that writes the execution state, with the rows in `changes` replaced.
save_rows(changes) := save_state(changes, {})

save_state(changes, fields) := documents.write_json(
	"execution_state",
	objects.merge_shallow(doc.value, state_fields),
) if {
	state_fields := object.union(fields, {"tasks": refresh_rows(objects.merge_shallow(stored, changes), plan.tasks)})
}

_waiting_statuses := {"PENDING", "READY", "BLOCKED"}

_blocked_ids(task_rows, planned) := graph.reachable(dependents, failed) if {
	failed := {id | some id, row in task_rows; row.status == "FAILED"}
	failed != set()
	waiting := [task | some task in planned; task_rows[task.task_id].status in _waiting_statuses]
	dependents := {id: [task.task_id | some task in waiting; id in task.depends_on] | some id, _ in task_rows}
} else := set()

_refresh_row(task, task_rows, blocked) := object.union(row, {"status": _waiting_status(task, task_rows, blocked)}) if {
	row := task_rows[task.task_id]
	row.status in _waiting_statuses
} else := task_rows[task.task_id]

_waiting_status(task, task_rows, blocked) := "BLOCKED" if {
	task.task_id in blocked
} else := "READY" if {
	every dependency in task.depends_on {
		task_rows[dependency].status == "DONE"
	}
} else := "PENDING"
