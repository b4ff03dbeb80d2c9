# METADATA
# description: Runs the probe, stores its report as the memo, checks it, and then runs the required commands.
package ucagent.do.validate

import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.probe
import data.ucagent.lib.requirement_checks
import data.ucagent.lib.selection

runs := {"probe": probe.run} if {
	input.round == 1
	_errors == []
} else := command_runs if {
	input.round == 2
	_load_errors == []
	timeout_seconds := min([_command_timeout_seconds, input.flags.timeout])
	command_runs := requirement_checks.build_command_runs(memo.commands, timeout_seconds)
	command_runs != {}
}

memo := probe.report if {
	input.round == 2
} else := input.memo

answer := answers.build(_errors, {"plugin": memo.plugin | _errors == []}) if not runs

failed if answer.ok == false

_command_timeout_seconds := 10

_errors := array.concat(selection.plugin_errors, [_core_error | selection.plugin_errors == []]) if {
	input.round == 1
} else := _load_errors if {
	_load_errors != []
} else := [answers.build_error("timeout", $"a command did not finish within {input.flags.timeout} s")] if {
	input.flags.timeout <= _command_timeout_seconds
	some outcome in input.runs
	outcome.ending == "timed-out"
} else := requirement_checks.check_commands(memo.commands, input.runs)

# Python would silently skip a missing --core directory, and import an installed core instead.
_core_error := answers.build_error("missing", $"--core {display_paths.format(input.flags.core)} is no folder") if {
	workspace.resolve(input.flags.core).kind != "folder"
}

_load_errors := memo.errors if {
	"errors" in object.keys(memo)
} else := requirement_checks.check_versions(memo)
