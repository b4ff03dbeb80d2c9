# METADATA
# description: Summarizes a project's state. It is defined at every step, even in an empty directory.
package mathmod.lib.overview

import data.mathmod.lib.barrier
import data.mathmod.lib.documents
import data.mathmod.lib.plan
import data.mathmod.lib.tasks
import data.mathmod.lib.validity
import data.mathmod.lib.work_requests

# A plan or state that does not exist yet causes no refusal, but a corrupt one does.
refusal := tasks.refusal if {
	code := tasks.refusal.error
	not code in {"NO_PLAN", "NO_STATE"}
} else := result if {
	result := validity.refusal
} else := result if {
	result := work_requests.refusal
} else := barrier.refusal if {
	not documents.is_missing("project")
}

facts := {
	"state": validity.state,
	"phase": phase,
	"plan_stale": plan.is_stale,
	"invalidation_pending": tasks.invalidation_pending,
	"tasks": {id: row | some id, row in tasks.rows},
	"expired": expired_task_ids,
	"open_reviews": barrier.open_reviews,
	"open_work_requests": work_requests.open_requests,
}

expired_task_ids := [id | some id in tasks.ids_with_status("RUNNING"); not tasks.has_lease(tasks.rows[id])]

default phase := null

phase := tasks.phase
