package testgen.do.heartbeat

import data.testgen.lib.owned_effect
import data.testgen.lib.refusals
import data.testgen.lib.run

refusal := result if {
	result := refusals.not_running
} else := refusals.check_effects(effects)

effects := [owned_effect.write_text(_heartbeat_path, concat("", [input.now, "\n"]))]

answer := {"heartbeat": _heartbeat_path}

_heartbeat_path := run.artifact_paths(refusals.source_path).heartbeat
