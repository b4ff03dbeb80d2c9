# METADATA
# description: Reads and validates state files, and derives a run's progress from its state.
package workflow.lib.run_state

import data.lib.finding
import data.workflow.lib.artifacts
import data.workflow.lib.dependencies
import data.workflow.lib.directories
import data.workflow.lib.model

# A command validates only its own state file.
files := {path | some path in input.state_files; directories.has_entry(path)} if {
	input.state_files
} else := directories.find_state_files(".")

errors_by_path[path] := errors if {
	some path in files
	doc := workspace.read(path)
	state := _remove_nulls(doc.value)
	schema_errors := {finding.of_violation(doc, violation) |
		some violation in schema.check("workflow.#State", state, [])
	}
	errors := schema_errors | _duplicate_stage_errors(doc)
}

is_valid(value) if schema.check("workflow.#State", _remove_nulls(value), []) == []

# Each valid run that has not ended, as {doc, state}. `state` has no null values, and has all of map_fields.
valid_runs[path] := {"doc": doc, "state": normalize_state(doc.value)} if {
	some path, errors in errors_by_path
	count(errors) == 0
	doc := workspace.read(path)
	not has_ended(doc.value)
}

normalize_state(value) := object.union(defaults, _remove_nulls(value)) if {
	defaults := object.union({key: {} | some key in map_fields}, {"history": []})
}

map_fields := {"rounds", "extra_rounds", "deliverables", "actors", "digests", "scores"} | optional_map_fields

# These fields are stored only if they are not empty.
optional_map_fields := {"rejected", "checks", "check_digests", "forced"}

# The first due stage. It is undefined when all stages are completed.
due_stage(state) := remaining_stages(state)[0]

due_stages(state) := [stage | some stage in remaining_stages(state); is_due(state, stage)]

is_due(state, stage) if {
	not stage.id in state.completed_stages
	every id in dependencies.predecessors[stage.id] {
		id in state.completed_stages
	}
}

has_ended(state) if is_object(state.closed)

has_ended(state) if is_object(state.aborted)

is_open(state) if compute_status(state) in {"work", "check", "paused"}

stage_kind(stage) := {true: "check", false: "work"}[stage.is_check]

# The checks of `stage`, with the run's operator in their arguments and paths.
resolve_checks(state, stage) := [object.union(check, expanded) |
	some check in stage.checks
	expanded := {key: [artifacts.expand_operator(template, state.operator) | some template in templates] |
		some key, templates in object.filter(check, ["argv", "files", "paths"])
	}
]

# The reasons in an entry of the history.
entry_reasons(entry) := reasons if {
	reasons := entry.reasons
} else := [entry.reason | is_string(entry.reason)]

remaining_stages(state) := [stage | some stage in model.stages; not stage.id in completed] if {
	completed := completed_ids(state)
}

completed_ids(state) := {id | some id in state.completed_stages}

compute_status(state) := "closed" if {
	state.closed
} else := "aborted" if {
	state.aborted
} else := "paused" if {
	is_object(state.blocked)
} else := stage_kind(due_stage(state)) if {
	model.value
} else := "done"

rounds_used(state, id) := object.get(state.rounds, id, 0)

# It is undefined for a stage without max_rounds.
round_limit(state, id) := model.stage_by_id(id).max_rounds + object.get(state.extra_rounds, id, 0)

is_below_min_score(score, _) if not is_number(score)

is_below_min_score(score, min_score) if score < min_score

# The agent instances that worked in any round on what `stage` checks, and so may not check it.
# A person may check their own work.
barred_actors(state, stage) := {actor |
	some [id, actor] in _find_participants(state)
	id in stage.accepts
	_has_agent(model.stage_by_id(id), stage)
}

# The agent instances that worked on or reviewed any stage in any round.
agent_actors(state) := {actor |
	some [id, actor] in _find_participants(state)
	not state.forced[id].by == actor
	model.roles[model.stage_by_id(id).role].external == false
}

# Case and surrounding white space do not distinguish two instances.
has_actor(actors, name) if text.fold(trim_space(name)) in {text.fold(trim_space(actor)) | some actor in actors}

_has_agent(work_stage, check_stage) if {
	some stage in [work_stage, check_stage]
	model.roles[stage.role].external == false
}

_find_participants(state) := {[id, actor] | some id, actor in state.actors} | {[entry.stage, entry.by] |
	some entry in state.history
	entry.action in {"submit", "accept", "reject", "escalate"}
	is_string(entry.by)
}

# `id` is a step of an optional sub-flow, which the manifest does not declare.
is_subflow_step(id) if regex.match(`^plugin-[a-z0-9]+(-[a-z0-9]+)*-[0-9]+$`, id)

_remove_nulls(value) := {key: _remove_null_members(key, member) | some key, member in value; member != null} if {
	is_object(value)
} else := value

_remove_null_members(key, value) := {name: member | some name, member in value; member != null} if {
	key in (map_fields | {"blocked"})
	is_object(value)
} else := value

_duplicate_stage_errors(doc) := {result |
	is_array(doc.value.completed_stages)
	sorted := sort([[id, i] | some i, id in doc.value.completed_stages])
	some rank, [id, i] in sorted
	sorted[rank - 1][0] == id
	result := finding.at(doc, ["completed_stages", i], $"completed_stages has {text.show(id)} twice")
}
