package workflow.do.accept

import data.workflow.lib.completion
import data.workflow.lib.stage_checks
import data.workflow.lib.transition

refusal := completion.build_refusal("check")

runs := stage_checks.runs

memo := stage_checks.memo

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("accept", input.flags.stage, completion.state_changes)
