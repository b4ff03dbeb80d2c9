package testgen.do.requeue

import data.testgen.lib.commands
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.unknown_file
} else := refusals.check_effects(effects)

effects := [process_update.build_effect({path: _pending_fields | some path in _selected_sources}, {})]

answer := {"requeued": sort(_selected_sources), "command": commands.next}

_selected_sources contains refusals.source_path if refusals.source_path in run.finished_sources

_selected_sources contains path if {
	some path in run.finished_sources
	run.entries[path].status == input.flags.status
}

_pending_fields := {
	"status": "pending",
	"attempt_count": 0,
	"effective_attempt_count": 0,
	"result": null,
	"abandon_reason": null,
	"finished_at": null,
}
