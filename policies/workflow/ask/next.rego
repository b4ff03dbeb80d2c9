package workflow.ask.next

import data.lib.command
import data.workflow.lib.checks
import data.workflow.lib.commands
import data.workflow.lib.run
import data.workflow.lib.tasks

refusal := result if {
	result := checks.refusal
} else := run.build_conflict_refusal(run.due_stage) if {
	run.status in {"work", "check"}
	_tasks == []
}

answer := object.union({"ok": true, "status": run.status, "deliverables": []}, _status_fields)

_status_fields := {"command": commands.start} if run.status in {"not-started", "closed", "aborted"}

_status_fields := {
	"stage": run.state.current_stage,
	"command": commands.check,
	"close": commands.format_action("close", []),
} if {
	run.status == "done"
}

_status_fields := {
	"stage": run.state.current_stage,
	"blocked": run.raw_state.blocked,
	"command": run.resume_command,
	"alternatives": [commands.format_action(name, _decision_args) | some name in sort(_alternative_names)],
} if {
	run.status == "paused"
}

_status_fields := object.union(_tasks[0], {"due": _tasks}) if run.status in {"work", "check"}

_tasks := [tasks.build_task(stage) | some stage in run.due_stages; not run.build_conflict_refusal(stage)]

_alternative_names contains "abort"

_alternative_names contains "force-accept" if {
	run.is_at_limit
	run.due_stage.is_check
}

_decision_args := ["--by", command.placeholder("user"), "--reason", command.placeholder("reason")]
