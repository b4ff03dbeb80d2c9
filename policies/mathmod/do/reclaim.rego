package mathmod.do.reclaim

import data.lib.refusal as refusals
import data.mathmod.lib.current_task
import data.mathmod.lib.event_log
import data.mathmod.lib.tasks

refusal := result if {
	result := current_task.not_running_refusal
} else := refusals.build("ATTEMPT_MISMATCH", $"{current_task.id} is at attempt {current_task.row.attempts}") if {
	current_task.row.attempts != input.flags.expected_attempt
} else := refusals.build("ACTIVE_LEASE", $"the lease lasts until {current_task.row.lease_expires_at}") if {
	tasks.has_lease(current_task.row)
}

answer := current_task.build_summary(effects[0])

effects := [
	tasks.save_rows({current_task.id: tasks.reset_row(current_task.row)}),
	event_log.append_event("reclaim", {"task_id": current_task.id}),
]
