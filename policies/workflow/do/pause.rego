package workflow.do.pause

import data.workflow.lib.run
import data.workflow.lib.run_state
import data.workflow.lib.transition

refusal := run.build_refusal(set())

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("pause", run.due_stage.id, {"blocked": {
	"at": run.due_stage.id,
	"reason": input.flags.reason,
	"round": run_state.rounds_used(run.state, run.due_stage.id) + 1,
	"loop": run.due_stage.loop,
	"issues": [input.flags.reason],
}})
