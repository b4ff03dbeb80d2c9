package workflow.state

import data.lib.finding
import data.lib.paths
import data.workflow.lib.artifacts
import data.workflow.lib.check_digests
import data.workflow.lib.directories
import data.workflow.lib.model
import data.workflow.lib.run_state
import data.workflow.lib.runs

# METADATA
# scope: document
# title: Deliverables are recorded and exist
# description: A path in `deliverables` does not exist, or a completed stage's file artifact has no entry there.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Restore the file, or record its path.
findings["deliverable-missing"] contains finding.at(run.doc, ["deliverables", name], message) if {
	some state_path, run in run_state.valid_runs
	some name, path in run.state.deliverables
	not paths.is_present(path)
	not runs.is_superseded(state_path, run.state, path)
	problem := directories.describe_mismatch(path, "file")
	message := $"{name} was delivered, but {problem}"
}

findings["deliverable-missing"] contains finding.at(run.doc, ["deliverables"], message) if {
	some run in run_state.valid_runs
	some id in run.state.completed_stages
	some name in model.stage_by_id(id).outputs
	model.artifacts[name].is_directory == false
	not run.state.deliverables[name]
	message := $"stage {id} is completed, but its output {name} is not among the deliverables"
}

# METADATA
# title: A loop stops at its round limit
# description: >-
#   A stage has sent work back more often than its limit allows, or has reached the limit and the run is not paused.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Pause the run. Only the user can grant more rounds, with "workflow.resume --extra-rounds".
findings["bound-exceeded"] contains finding.at(run.doc, ["rounds", id], message) if {
	some run in run_state.valid_runs
	some id, used in run.state.rounds
	limit := run_state.round_limit(run.state, id)
	used >= limit
	suffix := _format_limit_suffix(run.state, id, used > limit)
	message := $"stage {id} has used {used} of {limit} rounds{suffix}"
}

# METADATA
# title: No agent instance accepts its own work
# description: >-
#   A check stage was completed by an instance that worked, in any round, on a stage which it accepts. Another
#   instance of the same role is allowed.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Have another instance check the work.
findings["self-acceptance"] contains finding.at(run.doc, ["actors", id], message) if {
	some run in run_state.valid_runs
	some id in run.state.completed_stages
	actor := run.state.actors[id]
	stage := model.stage_by_id(id)
	model.roles[stage.role].external == false
	run_state.has_actor(run_state.barred_actors(run.state, stage), actor)
	message := $"{text.show(actor)} accepted its own work in stage {id}"
}

# METADATA
# title: A completed stage meets its minimum score
# description: It has `min_score`, and no recorded score or a lower one.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Check the work again, and record its score.
findings["below-threshold"] contains finding.at(run.doc, ["scores", id], message) if {
	some run in run_state.valid_runs
	some id in run.state.completed_stages
	not run.state.forced[id]
	min_score := model.stage_by_id(id).min_score
	score := object.get(run.state.scores, id, "none")
	run_state.is_below_min_score(score, min_score)
	message := $"stage {id} needs a score of {min_score}, and has {score}"
}

# METADATA
# title: A delivered file is changed only by its stage
# description: >-
#   A file or directory artifact no longer matches its digest, and is not an output of a due stage or of a later run.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Restore the file. To change it, send the work back to its stage.
findings["upstream-edited"] contains finding.at(run.doc, ["digests", name], message) if {
	some state_path, run in run_state.valid_runs
	some name, digest in run.state.digests
	artifact := artifacts.resolve_artifact(name, run.state.operator)
	not artifact.shared
	paths.is_present(artifact.clean_path)
	artifacts.compute_digest(artifact) != lower(digest)
	not _is_due_output(run.state, name)
	not runs.is_superseded(state_path, run.state, artifact.clean_path)
	message := $"{artifact.path} has changed since it was delivered"
}

# METADATA
# title: A run keeps the checks that it started with
# description: A stage's `checks` or `min_score`, or a file that defines a check, changed while the run was unfinished.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Restore the checks. Only the user can approve the change, with "evaluate do workflow.approve-checks".
findings["checks-changed"] contains finding.at(run.doc, ["check_digests", id], message) if {
	model.value
	some run in run_state.valid_runs
	run_state.is_open(run.state)
	some id, stored in run.state.check_digests
	changes := check_digests.find_changes(id, stored)
	changes != []
	message := $"the checks of stage {id} have changed since the run started: {concat(", ", changes)}"
}

_format_limit_suffix(_, _, true) := ""

_format_limit_suffix(state, id, false) := ", and the run is not paused" if {
	not id in state.completed_stages
	not state.blocked
}

_is_due_output(state, name) if {
	some stage in run_state.due_stages(state)
	some output in stage.outputs
	model.artifacts[output].clean_path == model.artifacts[name].clean_path
}
