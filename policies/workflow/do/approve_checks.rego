package workflow.do.approve_checks

import data.workflow.lib.check_digests
import data.workflow.lib.run
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal(set())
} else := run.user_decision_refusal

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state(
	"approve-checks", run.due_stage.id,
	{"check_digests": check_digests.compute_digests(run.state.operator)},
)
