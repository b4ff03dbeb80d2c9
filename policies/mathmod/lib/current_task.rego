# METADATA
# description: The task that the --task-id flag selects.
package mathmod.lib.current_task

import data.lib.objects
import data.lib.refusal
import data.mathmod.lib.commands
import data.mathmod.lib.plan
import data.mathmod.lib.tasks

id := input.flags.task_id

task := plan.by_id[id]

row := tasks.rows[id]

unknown_refusal := result if {
	result := tasks.refusal
} else := refusal.build_with_command("UNKNOWN_TASK", $"the plan has no task {text.show(id)}", commands.resume) if {
	not task
}

not_running_refusal := unknown_refusal if {
	unknown_refusal
} else := refusal.build_with_command("TASK_NOT_RUNNING", $"{id} is {row.status}", commands.resume) if {
	row.status != "RUNNING"
}

not_owned_refusal := not_running_refusal if {
	not_running_refusal
} else := refusal.build("WORKER_MISMATCH", $"{id} is held by {text.show(row.worker_id)}") if {
	row.worker_id != input.flags.worker
}

# The task's row with `changes` applied and its lease cleared.
release_lease(changes) := objects.merge_shallow(
	row,
	object.union(changes, {"lease_id": null, "lease_expires_at": null}),
)

# The answer fields that all task actions share. `save_effect` is the effect that writes the execution state.
build_summary(save_effect) := object.union(
	{"task_id": id},
	object.filter(save_effect.json.tasks[id], ["status", "attempts"]),
)
