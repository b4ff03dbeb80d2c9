package workflow.do.force_accept

import data.lib.objects
import data.workflow.lib.commands
import data.workflow.lib.completion
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal({"paused"})
} else := refusals.build_with_command("not-at-limit", "the run is not paused at a round limit", commands.next) if {
	not run.is_at_limit
} else := refusals.build_with_command("wrong-kind", message, commands.next) if {
	not run.due_stage.is_check
	message := $"{run.due_stage.id} is a work stage, so there is nothing to accept"
} else := result if {
	result := run.user_decision_refusal
} else := completion.deliverable_refusal

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("force-accept", run.due_stage.id, objects.merge_shallow(
	completion.delivery_changes,
	{"forced": object.union(run.state.forced, {run.due_stage.id: transition.decision})},
))
