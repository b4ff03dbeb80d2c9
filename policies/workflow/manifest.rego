package workflow.manifest

import data.lib.finding
import data.lib.paths
import data.workflow.lib.components
import data.workflow.lib.directories
import data.workflow.lib.layout
import data.workflow.lib.manifests
import data.workflow.lib.model

# METADATA
# title: A base has a manifest
# description: Without a manifest the stages are unknown, and the rules that depend on them do not run.
# custom:
#   strength: SHOULD
#   source: workflow-manifest
#   fix: Run "evaluate do workflow.init", and edit the draft.
findings.absent contains finding.in_file(model.path, message) if {
	layout.base == "."
	not model.doc
	message := concat(" ", [
		"there is no manifest, so the compat and dispatch gates went unchecked,",
		"as did most of manifest, structure and state; workflow.init drafts one",
	])
}

# METADATA
# scope: document
# title: A manifest matches its schema
# description: >-
#   A key is unknown, missing or of the wrong type, two stages have the same id, or the keys of a check or a
#   score contradict each other. The manifest that `previous` names is checked too.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Compare the file with "evaluate schema workflow.manifest --example", or workflow.child.
findings.invalid contains result if some result in model.errors

findings.invalid contains result if {
	paths.is_file(_previous_path)
	doc := workspace.read_with(_previous_path, {"format": "yaml"})
	not doc.error
	some result in manifests.find_errors(doc)
}

# METADATA
# scope: document
# title: Every name in the manifest is declared
# description: A stage or `workflow_skill` names a role, artifact, component or stage that does not exist.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Declare it, or correct the name.
findings["unknown-reference"] contains _unknown_name_finding(["stages", i, "role"], "role", stage.role) if {
	some i, stage in model.stages
}

findings["unknown-reference"] contains _unknown_name_finding(["stages", i, key, j], kind, name) if {
	some i, stage in model.stages
	some key, kind in _reference_kinds
	some j, name in stage[key]
}

findings["unknown-reference"] contains _unknown_name_finding(["workflow_skill"], "component", name) if {
	name := model.value.workflow_skill
}

# METADATA
# scope: document
# title: A stage refers only to earlier stages
# description: >-
#   `accepts` or `back_to` names a stage that is not an earlier work stage, or an input is neither `given` nor
#   an earlier stage's output.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Reorder the stages, or mark an artifact that exists before the run as given.
findings["stage-order"] contains model.build_finding(["stages", i, key, j], message) if {
	some i, stage in model.stages
	some key in ["accepts", "back_to"]
	some j, id in stage[key]
	cause := _order_problem(model.stage_index[id], i)
	message := $"{key} of stage {stage.id} names {id}, which is {cause}"
}

findings["stage-order"] contains model.build_finding(["stages", i, "inputs", j], message) if {
	some i, stage in model.stages
	some j, name in stage.inputs
	object.get(model.artifacts[name], "given", false) == false
	min(object.get(model.producer_indexes, name, {i})) >= i
	message := $"stage {stage.id} reads {name}, which is not given and which no earlier stage outputs"
}

# METADATA
# scope: document
# title: The files that the manifest refers to exist
# description: >-
#   `extends` is not a directory, `previous` is not a file, a final component has no `SKILL.md`, or a role that is not
#   `external` has no agent file.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: workflow-manifest
#   fix: Add the file, or correct the manifest.
findings["file-missing"] contains finding.at(layout.child_doc, ["extends"], $"the base {problem}") if {
	problem := directories.describe_mismatch(layout.extends, "folder")
}

findings["file-missing"] contains model.build_finding(["previous"], $"the previous manifest {problem}") if {
	problem := directories.describe_mismatch(_previous_path, "file")
}

findings["file-missing"] contains model.build_finding(["components", name], message) if {
	some name, component in model.value.components
	component.kind == "final"
	problem := directories.describe_mismatch(layout.base_path($"skills/{name}/SKILL.md"), "file")
	message := $"{name} is a final component, but {problem}"
}

findings["file-missing"] contains model.build_finding(["roles", name], message) if {
	some name, role in model.roles
	not role.external
	not name in components.agent_roles
	message := $"the role {name} is not external, and has no agent file {layout.base_path("agents")}/{name}.md"
}

_previous_path := layout.base_path(model.value.previous)

_reference_kinds := {
	"inputs": "artifact", "outputs": "artifact",
	"skills": "component", "accepts": "stage", "back_to": "stage",
}

_declared_names := {
	"role": model.roles, "artifact": model.artifacts,
	"component": components.kinds, "stage": model.stage_index,
}

_unknown_name_finding(pointer, kind, name) := finding.with_fix(result, finding.rename_to(nearest)) if {
	not _declared_names[kind][name]
	result := model.build_finding(pointer, $"there is no {kind} {text.show(name)}")
	nearest := text.nearest(name, sort(object.keys(_declared_names[kind])))
}

_order_problem(referenced_index, stage_index) := "not earlier" if {
	referenced_index >= stage_index
} else := "a check stage" if {
	model.stages[referenced_index].is_check
}
