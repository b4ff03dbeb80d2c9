package mathmod.do.work_requests

import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.invalidation
import data.mathmod.lib.work_requests

refusal := result if {
	result := work_requests.refusal
} else := invalidation.refusal if {
	_is_consuming
}

answer := {
	"consumed": _ids,
	"invalidation_id": invalidation.next_id,
	"restart": invalidation.restart_stages(_causes),
} if {
	_is_consuming
} else := {"consumed": [], "invalidation_id": null, "restart": {}} if {
	input.flags.consume
} else := {"open": _ids}

effects := array.concat(invalidation.build_raise_effects(_causes), [
	documents.write_json(
		"work_requests",
		{"requests": [_mark_consumed(request) | some request in work_requests.requests]},
	),
	event_log.append_event("work-requests", object.remove(answer, ["restart"])),
]) if {
	_is_consuming
} else := [event_log.append_event("work-requests", {})]

_is_consuming if {
	input.flags.consume
	_ids != []
}

_ids := [request.id | some request in work_requests.open_requests]

_causes := [object.filter(request, ["question", "from_stage", "reason"]) | some request in work_requests.open_requests]

_mark_consumed(request) := object.union(request, {"status": "consumed", "invalidation_id": invalidation.next_id}) if {
	request.status == "open"
} else := request
