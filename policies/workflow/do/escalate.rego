package workflow.do.escalate

import data.workflow.lib.sendback
import data.workflow.lib.step

refusal := sendback.refusal("work")

answer := step.answer(_after)

effects := step.effects(_after)

_after := step.after("escalate", input.flags.stage, sendback.changed)
