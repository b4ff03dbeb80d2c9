package mathmod.do.claim

import data.lib.objects
import data.lib.refusal as refusals
import data.mathmod.lib.barrier
import data.mathmod.lib.current_task
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.packet
import data.mathmod.lib.queue
import data.mathmod.lib.selections
import data.mathmod.lib.tasks
import data.mathmod.lib.values

refusal := result if {
	result := current_task.unknown_refusal
} else := result if {
	result := barrier.refusal
} else := result if {
	result := queue.claim_refusal(current_task.task)
} else := refusals.build("WORKER_REQUIRED", "--worker is blank") if {
	not values.is_text(input.flags.worker)
} else := errors.refuse_on_errors("ROUTE_INVALID", packet.route_errors) if {
	current_task.task.action == "compute"
}

answer := object.union_n([current_task.build_summary(_save_effect), _lease, {"packet": task_packet}]) if {
	task_packet := packet.build_packet(_lease.lease_id)
}

effects := [
	_save_effect,
	event_log.append_event("claim", {"task_id": current_task.id, "worker_id": input.flags.worker}),
]

_attempt := current_task.row.attempts + 1

_lease := {"lease_id": $"{current_task.id}#{_attempt}", "lease_expires_at": expiry} if {
	expiry := time.shifted(input.now, input.flags.lease_seconds)
}

default _snapshot := null

_snapshot := selections.stored_selection(current_task.task.question) if current_task.task.action == "compute"

_save_effect := tasks.save_rows({current_task.id: objects.merge_shallow(current_task.row, object.union(_lease, {
	"status": "RUNNING",
	"attempts": _attempt,
	"worker_id": input.flags.worker,
	"claimed_at": input.now,
	"snapshot": _snapshot,
}))})
