# METADATA
# description: Sends work back from a due stage, or pauses the run when that stage has used its rounds.
package workflow.lib.send_back

import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.run_state
import data.workflow.lib.transition

build_refusal(kind) := result if {
	result := run.build_stage_refusal(kind)
} else := refusals.build("bad-target", $"stage {run.due_stage.id} has no back_to; pause the run instead") if {
	run.due_stage.targets == []
} else := refusals.build("bad-target", message) if {
	not input.flags.to
	count(run.due_stage.targets) > 1
	message := $"stage {run.due_stage.id} can send work back to {concat(" or ", run.due_stage.targets)}, so pass --to"
} else := refusals.build("bad-target", message) if {
	not transition.send_back_target in run.due_stage.targets
	valid_targets := concat(" or ", run.due_stage.targets)
	requested := text.show(transition.send_back_target)
	message := $"stage {run.due_stage.id} can send work back to {valid_targets}, not {requested}"
}

state_changes := object.union(
	_rollback_or_pause,
	{"rounds": object.union(run.state.rounds, {run.due_stage.id: _round})},
)

_round := run_state.rounds_used(run.state, run.due_stage.id) + 1

_rollback_or_pause := transition.rollback_changes(transition.send_back_target) if {
	_round < run_state.round_limit(run.state, run.due_stage.id)
} else := {"blocked": {
	"at": run.due_stage.id,
	"reason": transition.decision.reason,
	"round": _round,
	"loop": run.due_stage.loop,
	"issues": array.concat(_earlier_reasons, input.flags.reason),
	"back_to": transition.send_back_target,
}}

_earlier_reasons := [reason |
	some entry in run.state.history
	entry.stage == run.due_stage.id
	entry.action in {"reject", "escalate"}
	some reason in run_state.entry_reasons(entry)
]
