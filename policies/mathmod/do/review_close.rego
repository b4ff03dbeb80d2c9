package mathmod.do.review_close

import data.lib.refusal as refusals
import data.mathmod.lib.barrier
import data.mathmod.lib.review

refusal := result if {
	result := review.refuse_unless_status(["INGESTED"])
} else := refusals.build("FINDINGS_OPEN", $"resolve or apply {concat(", ", ids)} first") if {
	ids := [finding.id | some finding in barrier.open_findings]
	ids != []
}

answer := review.build_summary("CLOSED")

effects := review.build_update_effects("review-close", {"status": "CLOSED"})
