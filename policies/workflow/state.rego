package workflow.state

import data.lib.finding
import data.workflow.lib.dependencies
import data.workflow.lib.directories
import data.workflow.lib.model
import data.workflow.lib.run_state

# METADATA
# title: A state file matches its schema
# description: >-
#   A required key is absent, a key has the wrong type, or `completed_stages` repeats an id. No other rule runs
#   on that file.
# custom:
#   strength: MUST
#   source: workflow-plugin
#   fix: Compare the file with "evaluate schema workflow.state --example".
findings.invalid contains result if {
	some errors in run_state.errors_by_path
	some result in errors
}

# METADATA
# title: Progress is recorded
# description: A stage's output under `.cannbot/` exists, and no state file does.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Run "evaluate do workflow.start", and submit each stage.
findings.missing contains model.build_finding(["stages", i], message) if {
	count(run_state.files) == 0
	[i, path] := min({[i, path] |
		some name, indexes in model.producer_indexes
		path := model.artifacts[name].clean_path
		startswith(path, ".cannbot/")
		directories.has_entry(path)
		i := min(indexes)
	})
	message := $"stage {model.stages[i].id} has left {path}, but no state file records it"
}

# METADATA
# scope: document
# title: A state file has a timestamp
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Set updated_at to a time such as 2026-03-02T09:00:00Z.
findings["no-timestamp"] contains finding.at(run.doc, ["updated_at"], "there is no updated_at") if {
	some run in run_state.valid_runs
	not run.state.updated_at
}

findings["no-timestamp"] contains finding.at(run.doc, ["updated_at"], message) if {
	some run in run_state.valid_runs
	timestamp := run.state.updated_at
	not _is_rfc3339_time(timestamp)
	message := $"updated_at is {text.show(timestamp)}, which is no RFC 3339 time"
}

# METADATA
# title: A state file names only the manifest's stages
# description: >-
#   `current_stage`, `blocked.at`, a completed stage or a key of `rounds` is neither a stage nor a sub-flow's
#   step, such as `plugin-review-1`.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Correct the id, or restore the stage in the manifest.
findings["unknown-stage"] contains finding.at(run.doc, pointer, $"the manifest has no stage {text.show(id)}") if {
	model.value
	some run in run_state.valid_runs
	some [pointer, id] in _stage_references(run.state)
	not model.stage_index[id]
	not run_state.is_subflow_step(id)
}

# METADATA
# scope: document
# title: Stages are completed in order
# description: >-
#   `completed_stages` is not in the manifest's order, or lacks a prerequisite of a stage that it has.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: List only the stages that were passed, in the manifest's order.
findings.order contains finding.at(run.doc, ["completed_stages", i], message) if {
	some run in run_state.valid_runs
	completed := [[i, id] | some i, id in run.state.completed_stages; model.stage_index[id]]
	some rank, [i, id] in completed
	[_, previous_id] := completed[rank - 1]
	model.stage_index[id] < model.stage_index[previous_id]
	message := $"{id} is listed after the later stage {previous_id}"
}

findings.order contains finding.at(run.doc, ["completed_stages", i], message) if {
	some run in run_state.valid_runs
	some skipped in run_state.remaining_stages(run.state)
	i := min({i | some i, id in run.state.completed_stages; skipped.id in dependencies.prerequisites[id]})
	message := $"{run.state.completed_stages[i]} is completed, but its prerequisite {skipped.id} is not"
}

# METADATA
# title: A run that has started is finished
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Run "evaluate ask workflow.next", and follow it.
findings.unfinished contains finding.with_fix(finding.at(run.doc, ["current_stage"], message), fix) if {
	total := count(model.stages)
	some path, run in run_state.valid_runs
	remaining := run_state.remaining_stages(run.state)
	due := remaining[0]
	message := $"the run {text.show(run.state.operator)} has {count(remaining)} of {total} stages left, from {due.id}"
	fix := concat("", [line |
		path != ".cannbot/state.json"
		line := $"Run \"evaluate ask workflow.next --state {shell.join([path])}\", and follow it."
	])
}

# METADATA
# title: A completed stage is not run again
# description: >-
#   `current_stage` is completed, while another stage is not.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Set current_stage to the first stage that is not completed.
findings.rerun contains finding.at(run.doc, ["current_stage"], message) if {
	some run in run_state.valid_runs
	run.state.current_stage in run.state.completed_stages
	due := run_state.due_stage(run.state)
	message := $"the current stage {run.state.current_stage} is completed already, and {due.id} is not"
}

# METADATA
# scope: document
# title: A paused run can be resumed
# description: >-
#   `blocked` has no `at` or no `reason`, or its `round` is not a positive integer.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Record where and why the run stopped, as "evaluate do workflow.pause" does.
findings["blocked-incomplete"] contains finding.at(run.doc, ["blocked"], message) if {
	some run in run_state.valid_runs
	blocked := run.state.blocked
	keys := [key | some key in ["at", "reason"]; not _has_text(blocked, key)]
	keys != []
	message := $"blocked has no text for {concat(" or ", keys)}"
}

findings["blocked-incomplete"] contains finding.at(run.doc, ["blocked", "round"], message) if {
	some run in run_state.valid_runs
	some key, value in run.state.blocked
	key == "round"
	not _is_positive_integer(value)
	message := $"blocked.round is {text.show(value)}, and must be a whole number from 1"
}

_stage_references(state) := array.flatten([
	[[["current_stage"], state.current_stage]],
	[[["blocked", "at"], state.blocked.at] | _has_text(state.blocked, "at")],
	[[["completed_stages", i], id] | some i, id in state.completed_stages],
	[[["rounds", id], id] | some id, _ in state.rounds],
])

_is_rfc3339_time(timestamp) if {
	regex.match(`^\d{4}-\d\d-\d\d[Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$`, timestamp)
	time.instant(timestamp) != null
}

_has_text(fields, key) if {
	is_string(fields[key])
	trim_space(fields[key]) != ""
}

_is_positive_integer(value) if {
	is_number(value)
	value >= 1
	value == floor(value)
}
