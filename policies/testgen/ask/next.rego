package testgen.ask.next

import data.testgen.lib.next_step
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := refusals.no_run if run.doc

answer := next_step.answer
