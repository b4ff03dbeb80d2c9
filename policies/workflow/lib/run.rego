# METADATA
# description: The run that a command's --state selects. Its state is undefined until it has started.
package workflow.lib.run

import data.lib.command
import data.workflow.lib.artifacts
import data.workflow.lib.checks
import data.workflow.lib.commands
import data.workflow.lib.refusals
import data.workflow.lib.run_state
import data.workflow.lib.runs

raw_state := workspace.read(commands.state_file).value

state := run_state.normalize_state(raw_state)

default status := "not-started"

status := run_state.compute_status(state)

due_stages := run_state.due_stages(state)

# The due stage that a command acts on: the one that --stage names, or at which the run is paused, or else the first.
due_stage := stage if {
	some stage in due_stages
	stage.id == input.flags.stage
} else := stage if {
	some stage in due_stages
	stage.id == state.blocked.at
} else := run_state.due_stage(state)

# The stage at which a paused run stopped. It defaults to the current stage.
blocked_at := state.blocked.at if {
	is_string(state.blocked.at)
	trim_space(state.blocked.at) != ""
} else := state.current_stage

# The number of extra rounds that the blocked stage needs. It is undefined if the stage has a round left.
missing_rounds := deficit if {
	deficit := (run_state.rounds_used(state, blocked_at) - run_state.round_limit(state, blocked_at)) + 1
	deficit > 0
}

is_at_limit if {
	status == "paused"
	missing_rounds
	due_stage.id == blocked_at
}

user_decision_refusal := refusals.build("self-acceptance", message) if {
	run_state.has_actor(run_state.agent_actors(state), input.flags.by)
	message := $"{text.show(input.flags.by)} is an agent instance of this run, and the decision is the user's"
}

# Refuses `stage` if another open run has delivered one of its outputs.
build_conflict_refusal(stage) := refusals.build("other-run", message) if {
	conflict := runs.find_conflicts(commands.state_file, artifacts.resolve_artifacts(stage.outputs, state.operator))[0]
	message := $"{conflict}; finish that run first. Runs can overlap if their outputs have \{operator} in the path."
}

resume_command := commands.format_action("resume", array.concat(["--by", command.placeholder("user")], extra_args)) if {
	extra_args := [arg | some arg in ["--extra-rounds", missing_rounds]]
}

# Refuses an action if the manifest or the state is invalid, or if the run is not in progress and its
# status is not in `allowed_statuses`.
build_refusal(allowed_statuses) := result if {
	result := checks.refusal
} else := _status_refusal if {
	not status in allowed_statuses
}

# Like build_refusal, for an action on a due stage, which must be of `kind`: "work" or "check".
build_stage_refusal(kind) := result if {
	result := build_refusal(set())
} else := refusals.build_with_command("wrong-stage", message, commands.next) if {
	input.flags.stage != due_stage.id
	due_ids := concat(" or ", [stage.id | some stage in due_stages])
	message := $"stage {due_ids} is due, not {text.show(input.flags.stage)}"
} else := refusals.build_with_command("wrong-kind", message, commands.next) if {
	actual_kind := run_state.stage_kind(due_stage)
	actual_kind != kind
	action_names := {"work": "submit or escalate", "check": "accept or reject"}[actual_kind]
	message := $"{due_stage.id} is a {actual_kind} stage, so use {action_names}"
} else := refusals.build("self-acceptance", message) if {
	run_state.has_actor(run_state.barred_actors(state, due_stage), input.flags.by)
	message := $"{text.show(input.flags.by)} did the work that {due_stage.id} checks; another instance must check it"
}

_status_refusal := refusals.build_with_command(status, $"there is no {commands.state_file}", commands.start) if {
	status == "not-started"
}

_status_refusal := refusals.build_with_command(status, $"the run is paused at {blocked_at}", commands.next) if {
	status == "paused"
}

_status_refusal := refusals.build_with_command(status, "every stage is completed", commands.check) if status == "done"

_status_refusal := refusals.build_with_command(status, $"the run was {status}", commands.start) if {
	status in {"closed", "aborted"}
}
