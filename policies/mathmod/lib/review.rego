# METADATA
# description: The current review. At most one review is open at a time.
package mathmod.lib.review

import data.lib.objects
import data.lib.refusal
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.event_log

current := barrier.open_reviews[0]

# Undefined if the current review's status is in `statuses`.
refuse_unless_status(statuses) := result if {
	result := barrier.refusal
} else := refusal.build_with_command("REVIEW_STATE", "no review is open", commands.resume) if {
	not current
} else := refusal.build_with_command("REVIEW_STATE", message, commands.resume) if {
	not current.status in statuses
	message := $"{current.id} is {current.status}, and must be {concat(" or ", statuses)}"
}

build_summary(status) := {"review_id": current.id, "status": status}

# The effects that apply `changes` to the current review and log `event`.
build_update_effects(event, changes) := [
	documents.write_json("reviews", {"reviews": [_update_if_current(review, changes) | some review in barrier.reviews]}),
	event_log.append_event(event, {"review_id": current.id}),
]

# The current review's findings, with `changes` applied to those whose id is in `ids`.
update_findings(ids, changes) := [object.union(finding, {key: value | finding.id in ids; some key, value in changes}) |
	some finding in current.findings
]

_update_if_current(review, changes) := objects.merge_shallow(review, changes) if {
	review == current
} else := review
