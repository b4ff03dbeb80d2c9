package workflow.do.abort

import data.workflow.lib.run
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal({"paused", "done"})
} else := run.user_decision_refusal

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("abort", run.state.current_stage, {"aborted": transition.decision})
