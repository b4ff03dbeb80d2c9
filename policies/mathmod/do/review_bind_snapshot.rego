package mathmod.do.review_bind_snapshot

import data.mathmod.lib.review
import data.mathmod.lib.review_snapshot

refusal := review.refuse_unless_status(["OPEN", "BOUND"])

answer := review.build_summary("BOUND")

effects := review.build_update_effects(
	"review-bind-snapshot",
	{"status": "BOUND", "snapshot": review_snapshot.current_digest},
)
