package workflow.do.resume

import data.workflow.lib.commands
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal({"paused"})
} else := refusals.build_with_command("not-paused", message, commands.next) if {
	run.status != "paused"
	message := $"the run is not paused: stage {run.due_stage.id} is due"
} else := run.user_decision_refusal if {
	input.flags.extra_rounds
} else := refusals.build_with_command("bound-reached", message, run.resume_command) if {
	object.get(input.flags, "extra_rounds", 0) < run.missing_rounds
	message := $"stage {run.blocked_at} has used its rounds, and only the user can give it more"
}

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("resume", run.blocked_at, object.union(_rollback_changes, _extra_round_changes))

default _rollback_changes := {}

_rollback_changes := transition.rollback_changes(run.state.blocked.back_to)

_extra_round_changes["extra_rounds"] := object.union(run.state.extra_rounds, {run.blocked_at: total}) if {
	total := object.get(run.state.extra_rounds, run.blocked_at, 0) + input.flags.extra_rounds
}
