# METADATA
# description: Determines which tasks can be claimed.
package mathmod.lib.queue

import data.lib.command
import data.lib.refusal as refusals
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.plan
import data.mathmod.lib.tasks

refusal := result if {
	result := tasks.refusal
} else := barrier.refusal

# Undefined if `task` can be claimed.
claim_refusal(task) := tasks.pending_invalidation_refusal if {
	tasks.invalidation_pending
} else := result if {
	result := stale_plan_refusal(task)
} else := refusals.build_with_command("REVIEW_REQUIRED", "a review must be closed first", commands.resume) if {
	barrier.is_blocking(task)
} else := refusals.build_with_command("TASK_NOT_READY", $"{task.task_id} is {status}", commands.resume) if {
	status := tasks.rows[task.task_id].status
	status != "READY"
}

# Anchor tasks are exempt, because they edit the planning files.
stale_plan_refusal(task) := refusals.build_with_command(
	"PLAN_STALE_REBUILD_REQUIRED",
	plan.stale_message,
	commands.resume,
) if {
	task.action != "anchor"
}

# The claimable tasks in plan order. Freezing a route requires all of S1, so anchor tasks come first.
ready_tasks := [task |
	some id in tasks.ids_with_status("READY")
	task := plan.by_id[id]
	not _is_waiting_for_anchors(task)
	not claim_refusal(task)
]

claim_command(task) := commands.format_action(
	"claim",
	["--task-id", task.task_id, "--worker", command.placeholder("worker")],
)

_is_waiting_for_anchors(task) if {
	task.action != "anchor"
	_has_unfinished_anchor
}

_has_unfinished_anchor if {
	some task in plan.tasks
	task.action == "anchor"
	tasks.rows[task.task_id].status in {"READY", "RUNNING"}
}
