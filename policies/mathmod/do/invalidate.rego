package mathmod.do.invalidate

import data.mathmod.lib.event_log
import data.mathmod.lib.invalidation

refusal := result if {
	result := invalidation.cause_refusal
} else := invalidation.refusal

answer := {
	"invalidation_id": invalidation.next_id,
	"validity_epoch": invalidation.next_epoch,
	"restart": invalidation.restart_stages([invalidation.requested_cause]),
}

effects := array.concat(
	invalidation.build_raise_effects([invalidation.requested_cause]),
	[event_log.append_event("invalidate", {"invalidation_id": invalidation.next_id})],
)
