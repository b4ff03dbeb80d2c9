package mathmod.ask.resume

import data.mathmod.lib.next_step
import data.mathmod.lib.overview

refusal := overview.refusal

answer := object.union_n([{"phase": overview.phase, "deliverables": []}, next_step.step])
