package workflow.dispatch

import data.workflow.lib.access
import data.workflow.lib.dependencies
import data.workflow.lib.model

# METADATA
# title: All work is checked
# description: No check stage accepts a work stage.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Add a later stage that accepts it.
findings["no-acceptor"] contains model.build_finding(["stages", i], $"no stage accepts stage {stage.id}") if {
	some i, stage in model.stages
	not stage.is_check
	not dependencies.acceptor_indexes[stage.id]
}

# METADATA
# title: A stage receives only the inputs that it needs
# description: An input is the whole workspace, or all of `.cannbot/`.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Declare the files or directories that the stage reads.
findings["global-context"] contains model.build_finding(["stages", i, "inputs", j], message) if {
	some i, stage in model.stages
	some j, name in stage.inputs
	artifact := model.artifacts[name]
	scope := {".": "the whole workspace", ".cannbot": "the files of every run"}[artifact.clean_path]
	message := $"stage {stage.id} reads {name}, whose path {text.show(artifact.path)} is {scope}"
}

# METADATA
# title: A role may write only what its stages produce
# description: A role that runs a stage has a `write` category that none of its outputs belongs to.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Remove the category from the role.
findings["excess-permission"] contains model.build_finding(["roles", name, "write", j], message) if {
	some name in {stage.role | some stage in model.stages}
	outputs := object.get(_outputs_by_role, name, set())

	# Skip a role with an undeclared output, since that output may need the category.
	outputs - object.keys(model.artifacts) == set()
	some j, category in model.roles[name].write
	not category in {access.path_category(model.artifacts[output]) | some output in outputs}
	message := $"the role {name} may write {category}, but none of its stages outputs any"
}

# METADATA
# title: A role may write what its stages produce
# description: >-
#   An output outside `.cannbot/` is in a category, or has an extension, that the stage's role may not write.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Grant the role that permission, or assign the stage to another role.
findings["missing-permission"] contains model.build_finding(["stages", i, "outputs", j], message) if {
	some i, stage in model.stages
	role := model.roles[stage.role]
	not role.external
	some j, name in stage.outputs
	denial := access.permission_denial(stage.role, role, model.artifacts[name])
	message := $"stage {stage.id} outputs {name}, but {denial.message}"
}

# METADATA
# title: Every loop has a round limit
# description: A check stage, or a work stage with `back_to`, has no `max_rounds` of at least 1.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Set max_rounds to the number of rounds after which the user decides.
findings["unbounded-loop"] contains model.build_finding(["stages", i, "max_rounds"], message) if {
	some i, stage in model.stages
	stage.targets != []
	object.get(stage, "max_rounds", 0) < 1
	message := $"stage {stage.id} can send work back, but its max_rounds is {object.get(stage, "max_rounds", "not set")}"
}

# METADATA
# title: A work stage has outputs
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: List its outputs.
findings["no-deliverable"] contains model.build_finding(["stages", i], $"stage {stage.id} has no outputs") if {
	some i, stage in model.stages
	not stage.is_check
	stage.outputs == []
}

# METADATA
# title: A stage has completion criteria
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Set checks, criteria or min_score.
findings["no-metric"] contains model.build_finding(["stages", i], message) if {
	some i, stage in model.stages
	trim_space(object.get(stage, "criteria", "")) == ""
	not stage.min_score
	stage.checks == []
	message := $"stage {stage.id} has neither criteria nor min_score"
}

# METADATA
# title: An artifact is written by one role
# description: A stage outputs an artifact that an earlier stage of another role outputs.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Let the stage send its finding back with back_to.
findings["rewrites-upstream"] contains model.build_finding(["stages", i, "outputs", j], message) if {
	some i, stage in model.stages
	model.roles[stage.role]
	some j, name in stage.outputs
	owner := model.owners[name]
	owner != stage.role
	message := $"stage {stage.id} has {stage.role} output {name}, which belongs to {owner}"
}

_outputs_by_role[stage.role] contains name if {
	some stage in model.stages
	some name in stage.outputs
}
