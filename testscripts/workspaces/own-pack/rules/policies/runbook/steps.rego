package runbook.steps

import data.lib.finding
import data.runbook.lib

# METADATA
# title: Steps are done in order
# description: A step is marked done, and the one before it is not.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: handbook
#   fix: Do the earlier step first.
findings.skipped contains finding.at(lib.doc, ["steps", i, "done"], message) if {
	some i, step in lib.doc.value.steps
	step.done
	before := lib.doc.value.steps[i - 1]
	not before.done
	message := $"{step.id} is done before {before.id}"
}
