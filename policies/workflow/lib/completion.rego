# METADATA
# description: The refusals and state changes for completing a due stage.
package workflow.lib.completion

import data.lib.objects
import data.workflow.lib.artifacts
import data.workflow.lib.checks
import data.workflow.lib.commands
import data.workflow.lib.refusals
import data.workflow.lib.run
import data.workflow.lib.run_state
import data.workflow.lib.runs
import data.workflow.lib.stage_checks

build_refusal(kind) := result if {
	result := run.build_stage_refusal(kind)
} else := refusals.build_with_command("checks-changed", message, commands.approve_checks) if {
	message := checks.changed_checks[0].message
} else := deliverable_refusal if {
	deliverable_refusal
} else := refusals.build("bad-score", $"a check prints the score of stage {run.due_stage.id}, so omit --score") if {
	stage_checks.has_score_check
	input.flags.score
} else := _score_refusal if {
	not stage_checks.has_score_check
} else := result if {
	result := stage_checks.refusal
} else := _score_refusal if {
	stage_checks.is_finished
}

deliverable_refusal := result if {
	result := refusals.build_from_findings("upstream-edited", checks.upstream_edits)
} else := result if {
	result := run.build_conflict_refusal(run.due_stage)
} else := refusals.build("deliverable-missing", concat("; ", problems)) if {
	problems := [artifacts.describe_problem(artifact) | some artifact in _outputs]
	problems != []
} else := refusals.build("other-run", message) if {
	reuse := runs.find_reuses(commands.state_file, _outputs)[0]
	message := $"{reuse}; this run must deliver its own"
} else := refusals.build_with_command("unchanged", message, commands.next) if {
	run.state.rejected[run.due_stage.id] == _output_digests
	message := $"the outputs of stage {run.due_stage.id} have not changed since they were sent back"
}

# The state changes of submit and accept. They are undefined while a check has yet to run.
state_changes := objects.merge_shallow(delivery_changes, {
	"scores": object.union(run.state.scores, {run.due_stage.id: _score | is_number(_score)}),
	"checks": objects.merge_shallow(run.state.checks, {run.due_stage.id: outcome | outcome := stage_checks.outcome}),
}) if {
	stage_checks.is_finished
}

delivery_changes := {
	"completed_stages": array.concat(run.state.completed_stages, [run.due_stage.id]),
	"actors": object.union(run.state.actors, {run.due_stage.id: input.flags.by}),
	"deliverables": object.union(run.state.deliverables, {name: artifact.path | some name, artifact in _outputs}),
	"digests": object.union_n([run.state.digests, _alias_digests, _output_digests]),
	"rejected": object.remove(run.state.rejected, [run.due_stage.id]),
}

_outputs := artifacts.resolve_artifacts(run.due_stage.outputs, run.state.operator)

_output_digests := artifacts.compute_digests(_outputs)

# The new digests of delivered artifacts that have the same path as an output.
_alias_digests := artifacts.compute_digests({name: artifact |
	some name, artifact in artifacts.resolve_artifacts(object.keys(run.state.digests), run.state.operator)
	some output in _outputs
	output.clean_path == artifact.clean_path
})

_score := stage_checks.score if stage_checks.has_score_check

_score := input.flags.score if not stage_checks.has_score_check

_score_refusal := refusals.build("bad-score", message) if {
	[lowest, highest] := run.due_stage.score_range
	max([lowest, min([_score, highest])]) != _score
	message := $"the score of stage {run.due_stage.id} must be from {lowest} to {highest}, and is {_score}"
} else := refusals.build("below-threshold", message) if {
	stage_checks.has_score_check
	_score < run.due_stage.min_score
	message := $"stage {run.due_stage.id} needs a score of {run.due_stage.min_score}, and its check printed {_score}"
} else := refusals.build("below-threshold", message) if {
	not stage_checks.has_score_check
	min_score := run.due_stage.min_score
	score := object.get(input.flags, "score", "none")
	run_state.is_below_min_score(score, min_score)
	message := $"stage {run.due_stage.id} needs a --score of {min_score}, and has {score}"
}
