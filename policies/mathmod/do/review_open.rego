package mathmod.do.review_open

import data.lib.refusal as refusals
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.queue
import data.mathmod.lib.roles
import data.mathmod.lib.scopes

refusal := result if {
	result := queue.refusal
} else := refusals.build_with_command("REVIEW_ALREADY_OPEN", $"{open.id} is {open.status}", commands.resume) if {
	open := barrier.open_reviews[0]
}

answer := object.union({"review_id": _review.id, "status": _review.status}, _final_judge_fields)

effects := [
	documents.write_json("reviews", {"reviews": array.concat(barrier.reviews, [_review])}),
	event_log.append_event("review-open", {"review_id": _review.id}),
]

_review := {
	"id": $"RV-{count(barrier.reviews) + 1}",
	"phase": input.flags.phase,
	"reviewer": input.flags.reviewer,
	"status": "OPEN",
	"basis": barrier.phase_digest(input.flags.phase),
	"snapshot": null,
	"findings": [],
}

default _final_judge_fields := {}

_final_judge_fields := {"role_prompt": roles.role_prompt("FINAL JUDGE"), "read_scope": scopes.final_judge_scope} if {
	input.flags.phase == "D_RELEASE"
}
