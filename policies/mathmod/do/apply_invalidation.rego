package mathmod.do.apply_invalidation

import data.mathmod.lib.event_log
import data.mathmod.lib.invalidation
import data.mathmod.lib.tasks
import data.mathmod.lib.validity

refusal := tasks.refusal if not tasks.is_missing

default answer := {"applied": false, "reset": []}

answer := {"applied": true, "reset": invalidation.reset_task_ids(invalidation.pending_restart)} if {
	tasks.invalidation_pending
}

effects := array.concat(
	invalidation.build_apply_effects(invalidation.pending_restart, validity.state.validity_epoch),
	[event_log.append_event("apply-invalidation", {"validity_epoch": validity.state.validity_epoch})],
) if {
	tasks.invalidation_pending
} else := [event_log.append_event("apply-invalidation", {})]
