package workflow.do.start

import data.lib.effect
import data.workflow.lib.check_digests
import data.workflow.lib.commands
import data.workflow.lib.model
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.run_state
import data.workflow.lib.runs as other_runs
import data.workflow.lib.transition

refusal := result if {
	result := run.build_refusal({"not-started", "paused", "closed", "aborted"})
} else := refusals.build_with_command("already-started", message, commands.next) if {
	run_state.is_open(run.state)
	operator := text.show(run.state.operator)
	message := $"{commands.state_file} contains the run {operator}; continue it, or pass another --state"
} else := refusals.build("bad-operator", message) if {
	model.has_operator_placeholder
	not regex.match(`^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$`, input.flags.operator)
	message := `--operator is part of a path or a command, so it may have only letters, digits, "_", and inner "." and "-"`
} else := refusals.build("other-run", message) if {
	model.has_operator_placeholder
	path := min({path |
		some path, other in other_runs.read_others(commands.state_file)
		run_state.is_open(other)
		text.fold(other.operator) == text.fold(input.flags.operator)
	})
	message := $"{path} contains an open run of that operator; continue it with --state"
}

answer := transition.build_answer(_next_state)

effects := array.concat(_archive_effects, transition.build_effects(_next_state))

# The state of a closed or aborted run is archived before the new run replaces it.
_archive_effects := [effect.copy_file($"{other_runs.archive_directory}/{name}.json", commands.state_file) |
	name := substring(crypto.sha256(json.marshal(run.raw_state)), 0, 12)
]

_next_state := transition.next_state("start", model.stages[0].id, {
	"operator": input.flags.operator,
	"completed_stages": [],
	"rounds": {},
	"deliverables": {},
	"check_digests": check_digests.compute_digests(input.flags.operator),
})
