package testgen.do.release

import data.testgen.lib.commands
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.schedule

refusal := result if {
	result := refusals.not_running
} else := refusals.check_effects(effects)

effects := [process_update.build_effect(_entry_changes, {})]

answer := {"status": "pending", "wait_seconds": seconds, "command": commands.next} if {
	updated_entries := process_update.apply_to_entries(_entry_changes)
	seconds := schedule.wait_seconds with run.entries as updated_entries
}

_entry_changes := {refusals.source_path: {
	"status": "pending",
	"last_error_category": input.flags.category,
	"last_error_at": input.now,
}}
