package lib.refusal_test

import data.lib.refusal

test_build if refusal.build("paused", "the run is paused") == {"error": "paused", "message": "the run is paused"}

test_build_with_command if {
	expected := {"error": "paused", "message": "the run is paused", "command": "evaluate do a.resume"}
	refusal.build_with_command("paused", "the run is paused", "evaluate do a.resume") == expected
}
