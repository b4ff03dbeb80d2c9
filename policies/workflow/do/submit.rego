package workflow.do.submit

import data.workflow.lib.completion
import data.workflow.lib.step

refusal := completion.refusal("work")

answer := step.answer(_after)

effects := step.effects(_after)

_after := step.after("submit", input.flags.stage, completion.changed)
