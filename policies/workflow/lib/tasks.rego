# METADATA
# description: Describes a due stage for the agent that dispatches it.
package workflow.lib.tasks

import data.lib.command
import data.workflow.lib.artifacts
import data.workflow.lib.commands
import data.workflow.lib.components
import data.workflow.lib.model
import data.workflow.lib.run
import data.workflow.lib.run_state

build_task(stage) := {
	"status": run_state.stage_kind(stage),
	"stage": stage.id,
	"role": stage.role,
	"external": model.roles[stage.role].external,
	"round": run_state.rounds_used(run.state, stage.id) + 1,
	"max_rounds": _find_round_limit(stage),
	"not_by": sort(run_state.barred_actors(run.state, stage)),
	"brief": _build_brief(stage),
	"command": _format_completion(stage, []),
	"send_back": [{"to": id, "command": _format_send_back(stage, id)} | some id in stage.targets],
	"deliverables": [{"path": path, "schema": null, "command": _format_completion(stage, ["--dry-run"])} |
		some path in _resolve_paths(stage.outputs)
	],
}

_build_brief(stage) := {
	"inputs": _resolve_paths(stage.inputs),
	"outputs": _resolve_paths(stage.outputs),
	"skills": [components.resolve_skill(name).path | some name in stage.skills],
	"write": model.roles[stage.role].write,
	"criteria": object.get(stage, "criteria", null),
	"checks": run_state.resolve_checks(run.state, stage),
	"min_score": object.get(stage, "min_score", null),
	"issues": [reason |
		some entry in run.state.history
		_is_issue_for(stage, entry)
		some reason in run_state.entry_reasons(entry)
	],
}

_is_issue_for(stage, entry) if entry.to == stage.id

_is_issue_for(stage, entry) if [entry.action, entry.stage] == ["reject", stage.id]

_resolve_paths(names) := [artifacts.resolve_artifact(name, run.state.operator).path | some name in names]

_find_round_limit(stage) := limit if {
	limit := run_state.round_limit(run.state, stage.id)
} else := null

_format_completion(stage, extra_args) := commands.format_action(
	{true: "accept", false: "submit"}[stage.is_check],
	array.flatten([_build_actor_args(stage), _build_score_args(stage), extra_args]),
)

_format_send_back(stage, id) := commands.format_action(
	{true: "reject", false: "escalate"}[stage.is_check],
	array.concat(_build_actor_args(stage), ["--to", id, "--reason", command.placeholder("reason")]),
)

_build_actor_args(stage) := ["--stage", stage.id, "--by", stage.role] if {
	model.roles[stage.role].external
} else := ["--stage", stage.id, "--by", command.placeholder("instance")]

_build_score_args(stage) := ["--score", command.placeholder("score")] if {
	stage.min_score
	every check in stage.checks {
		not check.score
	}
} else := []
