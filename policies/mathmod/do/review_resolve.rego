package mathmod.do.review_resolve

import data.lib.refusal as refusals
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.review

refusal := result if {
	result := review.refuse_unless_status(["INGESTED"])
} else := refusals.build("UNKNOWN_FINDING", message) if {
	not _finding
	message := $"{review.current.id} has no finding {text.show(input.flags.finding_id)}"
} else := result if {
	result := errors.missing_reason_refusal
} else := errors.refuse_corrupt_artifact("deferred") if {
	_is_deferral_affected
}

answer := review.build_summary("INGESTED")

effects := array.concat(_deferral_effects, review.build_update_effects("review-resolve", {"findings": findings})) if {
	findings := review.update_findings({_finding.id}, {"status": input.flags.resolution, "reason": input.flags.reason})
}

_finding := [finding | some finding in review.current.findings; finding.id == input.flags.finding_id][0]

_is_deferral_affected if "deferred" in {input.flags.resolution, _finding.status}

default _deferred := {"items": []}

_deferred := documents.read_valid("deferred").value

default _deferral_effects := []

# A new resolution replaces this finding's deferred item. An item with the same id from an earlier review is kept.
_deferral_effects := [documents.write_json(
	"deferred",
	object.union(_deferred, {"items": array.concat(kept, added)}),
)] if {
	_is_deferral_affected
	kept := [item | some item in _deferred.items; not _is_item_of_finding(item)]
	added := [_build_deferred_item(input.flags.reason) | input.flags.resolution == "deferred"]
}

_is_item_of_finding(item) if {
	_finding.status == "deferred"
	item == _build_deferred_item(_finding.reason)
}

_build_deferred_item(reason) := object.union(
	object.filter(_finding, ["id", "question", "severity", "stage"]),
	{"status": "open", "reason": reason},
)
