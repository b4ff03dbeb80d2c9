package mathmod.do.review_apply

import data.mathmod.lib.barrier
import data.mathmod.lib.invalidation
import data.mathmod.lib.review
import data.mathmod.lib.tasks

refusal := result if {
	result := review.refuse_unless_status(["INGESTED"])
} else := result if {
	result := tasks.refusal
} else := invalidation.refusal

answer := object.union(review.build_summary("INGESTED"), _invalidation_fields)

effects := array.concat(restart_effects, review.build_update_effects("review-apply", {"findings": applied})) if {
	restart_effects := [effect | _causes != []; some effect in invalidation.build_raise_and_apply_effects(_causes)]
	applied := review.update_findings({finding.id | some finding in barrier.open_findings}, {"status": "applied"})
}

_causes := [{"question": finding.question, "from_stage": finding.stage, "reason": reason} |
	some finding in barrier.open_findings
	reason := $"{review.current.id} {finding.id}"
]

default _invalidation_fields := {"invalidation_id": null, "restart": {}}

_invalidation_fields := {"invalidation_id": invalidation.next_id, "restart": invalidation.restart_stages(_causes)} if {
	_causes != []
}
