package mathmod.do.review_ingest

import data.lib.finding
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.project
import data.mathmod.lib.review
import data.mathmod.lib.review_snapshot

refusal := result if {
	result := review.refuse_unless_status(["BOUND"])
} else := refusals.build_with_command(
	"REVIEW_SNAPSHOT_STALE",
	"files have changed since the review was bound",
	bind_command,
) if {
	object.get(review.current, "snapshot", null) != review_snapshot.current_digest
	bind_command := commands.format_action("review-bind-snapshot", [])
} else := refusals.build("FINDINGS_INVALID", finding.format(min(_errors)))

answer := review.build_summary("INGESTED")

effects := review.build_update_effects("review-ingest", {
	"status": "INGESTED",
	"findings": [object.union(entry, {"status": "open"}) | some entry in _doc.value.findings],
})

_doc := workspace.read_with(input.flags.findings_json, {"format": "json", "optional": true})

_errors := {_doc.error} if {
	_doc.error
} else := violations if {
	violations := finding.of_shape(_doc, "mathmod.#ReviewFindings")
	violations != set()
} else := _reference_errors

_reference_errors contains finding.at(
	_doc,
	["findings", i, "question"],
	project.refuse_unknown_question(entry.question).message,
) if {
	some i, entry in _doc.value.findings
}

_reference_errors contains entry if some entry in documents.duplicate_id_findings(_doc, "findings", "id")
