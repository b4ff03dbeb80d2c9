package mathmod.do.fail

import data.mathmod.lib.current_task
import data.mathmod.lib.event_log
import data.mathmod.lib.tasks

refusal := current_task.not_owned_refusal

answer := current_task.build_summary(effects[0])

effects := [
	tasks.save_rows({current_task.id: _row}),
	event_log.append_event("fail", object.filter(input.flags, ["task_id", "worker", "reason", "retry"])),
]

_row := tasks.reset_row(current_task.row) if {
	input.flags.retry
} else := current_task.release_lease({"status": "FAILED", "handoff": {"reason": input.flags.reason}})
