# METADATA
# description: The reviews, and the barrier that blocks new claims while a review is open or due.
package mathmod.lib.barrier

import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.tasks
import data.mathmod.lib.values

# The barrier's state is unknown unless both the reviews file and project.yaml are valid.
refusal := errors.refuse_corrupt_state(error) if {
	error := documents.load_error("reviews")
} else := project.refusal

reviews := [review | some review in documents.read_valid("reviews").value.reviews]

open_reviews := [review | some review in reviews; review.status != "CLOSED"]

open_findings := [finding | some finding in open_reviews[0].findings; finding.status == "open"]

default is_active := false

is_active if open_reviews != []

is_active if due_phases != set()

# The phases whose tasks are all done, and that still need the review that project.yaml requires.
due_phases := _unreviewed_phases - tasks.unfinished_phases

# A review must be closed before `task` can be claimed.
is_blocking(_) if is_active

is_blocking(task) if min(_unreviewed_phases) < task.phase

# A hash of the attempt counts in `phase`. It changes whenever one of the phase's tasks is claimed again.
phase_digest(phase) := values.hash_value(attempts) if {
	attempts := {id: tasks.rows[id].attempts | some id, task in plan.by_id; task.phase == phase}
}

_unreviewed_phases contains phase if {
	tasks.rows
	some phase in project.doc.value.review_after
	not [phase, phase_digest(phase)] in {[review.phase, review.basis] | some review in reviews; review.status == "CLOSED"}
}
