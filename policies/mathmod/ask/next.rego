package mathmod.ask.next

import data.lib.refusal as refusals
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.deliverables
import data.mathmod.lib.plan
import data.mathmod.lib.queue
import data.mathmod.lib.tasks

refusal := object.union(_request_refusal, _no_task)

answer := object.union(_first_task, {
	"status": _status,
	"phase": tasks.phase,
	"ready": [task.task_id | some task in _ready],
})

# An unknown question is refused, because the worker would otherwise wait forever.
_request_refusal := result if {
	result := queue.refusal
} else := refusals.build("UNKNOWN_QUESTION", $"the plan has no {text.show(question)}") if {
	question := input.flags.question
	not plan.questions[question]
}

_ready := [task |
	some task in queue.ready_tasks
	filters := object.filter(input.flags, ["role", "question"])
	object.subset(task, filters)
]

_no_task := {"task_id": null, "command": commands.resume, "deliverables": []}

_first_task := {
	"task_id": task.task_id,
	"command": queue.claim_command(task),
	"deliverables": deliverables.task_deliverables(task),
} if {
	task := _ready[0]
} else := _no_task

default _status := "WAITING"

_status := "INVALIDATION_PENDING" if {
	tasks.invalidation_pending
} else := "REVIEW_REQUIRED" if {
	barrier.is_active
} else := "READY" if {
	_ready != []
} else := "PLAN_STALE_REBUILD_REQUIRED" if {
	plan.is_stale
} else := "ALL_DONE" if {
	tasks.unfinished_phases == set()
}
