# METADATA
# description: >-
#   The files that are checked for the root, which are its docs, and a base's skills and agents or a child's skills.
package workflow.lib.inventory

import data.workflow.lib.components
import data.workflow.lib.layout
import data.workflow.lib.model

# Each skill's entry file, by the skill's name.
skills := components.base_skills if {
	layout.base == "."
} else := components.override_skills

# The skills that contain the orchestration.
workflow_skills contains model.value.workflow_skill if components.kinds[model.value.workflow_skill]

workflow_skills contains name if {
	some name in (object.keys(components.kinds) | object.keys(skills))
	endswith(name, "-workflow")
}

plain_skills contains name if {
	some name, _ in skills
	not name in workflow_skills
	not regex.match(`-workflow-maintain$|^plugin-|^workflow-agent-permissions$`, name)
}

# The files of each skill, as {skill, name, path, real}. `name` is relative to the skill's directory.
skill_files := {skill: _find_skill_files(skill, filepath.dir(file)) | some skill, file in skills}

# The Markdown files in skill_files.
skill_documents := {skill: [file | some file in files; endswith(file.name, ".md")] |
	some skill, files in skill_files
}

# This and the following rules contain resolved paths, so a file with several symlinks is checked once.
entry_files := {name: workspace.resolve(file).real | some name, file in skills}

agents contains workspace.resolve(path).real if {
	layout.base == "."
	some path, _ in components.agents
}

# The host's directory may also have agents that are not part of the workflow.
agents contains workspace.resolve(path).real if {
	layout.base == "."
	some path, role in components.host_agents
	model.roles[role]
}

docs := {entry.real |
	some directory in ["doc", "docs"]
	some entry in workspace.find(directory, "**/*.md")
	entry.kind == "file"
}

all_skill_documents := {file.real | some files in skill_documents; some file in files}

_find_skill_files(skill, directory) := [{"skill": skill, "name": name, "path": entry.path, "real": entry.real} |
	some entry in workspace.find(directory, "**")
	entry.kind == "file"
	name := trim_prefix(entry.path, concat("", [directory, "/"]))
]
