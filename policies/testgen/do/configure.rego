package testgen.do.configure

import data.testgen.lib.commands
import data.testgen.lib.process_update
import data.testgen.lib.refusals
import data.testgen.lib.run
import data.testgen.lib.schedule

refusal := result if {
	result := refusals.no_run
} else := refusals.build("already-started", "a file has been claimed, so the thresholds are fixed") if {
	some entry in run.entries
	schedule.has_been_claimed(entry)
} else := refusals.check_effects(effects)

effects := [process_update.build_effect({}, _settings)]

answer := object.union(_settings, {"command": commands.next})

_settings := {
	"coverage_config": object.union(run.config, run.threshold_flags),
	"max_iterations": object.get(input.flags, "max_iterations", run.max_iterations),
}
