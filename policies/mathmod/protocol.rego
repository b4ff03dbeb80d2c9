package mathmod.protocol

import data.lib.finding
import data.mathmod.lib.plan
import data.mathmod.lib.tasks
import data.mathmod.lib.values

# METADATA
# title: The plan is valid
# description: >-
#   The plan is malformed, a task id is invalid or duplicated, a field contradicts its task id, or a dependency is
#   unknown or cyclic.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Recompile it with "evaluate do mathmod.plan".
findings["plan-corrupt"] contains error if some error in plan.error_findings

# METADATA
# title: The execution state is valid
# description: The state is malformed, a task status is unknown, or the task ids differ from the plan's.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Restore the file, or run "evaluate do mathmod.protocol-init --force".
findings["state-corrupt"] contains error if {
	not plan.is_missing
	some error in tasks.error_findings
}

# METADATA
# title: No task starts before its dependencies are done
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Finish the dependency, or invalidate the question from that task's stage.
findings["done-out-of-order"] contains finding.at(tasks.doc, ["tasks", id, "status"], message) if {
	some id, row in tasks.rows
	row.status in {"RUNNING", "DONE"}
	some dependency in plan.by_id[id].depends_on
	tasks.rows[dependency].status != "DONE"
	message := $"{id} is {row.status}, but {dependency} is {tasks.rows[dependency].status}"
}

# METADATA
# title: A running task has a lease
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Release the task with "evaluate do mathmod.reclaim" or "mathmod.fail --retry".
findings["lease-missing"] contains finding.at(tasks.doc, ["tasks", id], message) if {
	some id, row in tasks.rows
	row.status == "RUNNING"
	missing := [field | some field in ["worker_id", "lease_id", "lease_expires_at"]; not values.is_text(row[field])]
	missing != []
	message := $"{id} is RUNNING with no {concat(" or ", missing)}"
}
