package mathmod.do.request_work

import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.invalidation
import data.mathmod.lib.work_requests

refusal := result if {
	result := invalidation.cause_refusal
} else := work_requests.refusal

answer := object.union(invalidation.requested_cause, {
	"id": $"WR-{count(work_requests.requests) + 1}",
	"requested_by": input.flags.worker,
	"status": "open",
})

effects := [
	documents.write_json("work_requests", {"requests": array.concat(work_requests.requests, [answer])}),
	event_log.append_event("request-work", {"request_id": answer.id}),
]
