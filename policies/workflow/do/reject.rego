package workflow.do.reject

import data.workflow.lib.send_back
import data.workflow.lib.transition

refusal := send_back.build_refusal("check")

answer := transition.build_answer(_next_state)

effects := transition.build_effects(_next_state)

_next_state := transition.next_state("reject", input.flags.stage, send_back.state_changes)
