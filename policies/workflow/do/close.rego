package workflow.do.close

import data.workflow.lib.checks
import data.workflow.lib.commands
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal({"done"})
} else := refusals.build_with_command("not-done", $"stage {run.due_stage.id} is due", commands.next) if {
	run.status != "done"
} else := refusals.build_from_findings("audit-failed", checks.audit_errors)

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("close", run.state.current_stage, {"closed": transition.decision})
