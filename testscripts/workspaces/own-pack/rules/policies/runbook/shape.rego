package runbook.shape

import data.lib.finding
import data.runbook.lib

# METADATA
# title: A runbook has its shape
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: handbook
#   fix: Give each step an id and an owner.
findings.schema contains found if some found in finding.of_shape(lib.doc, "runbook.#Runbook")
