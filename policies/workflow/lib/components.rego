# METADATA
# description: The base's skills and agents, and the child's skills.
package workflow.lib.components

import data.lib.paths
import data.workflow.lib.directories
import data.workflow.lib.layout
import data.workflow.lib.model

# Each component's kind, by its name.
kinds := object.union(
	{name: default_kind(name) | some name in directories.subdirectory_names(layout.base_path("skills"))},
	_declared_kinds,
)

default_kind(name) := "virtual" if {
	strings.any_prefix_match(name, ["repo-", "workflow-"])
} else := "final"

# The SKILL.md of each skill, keyed by its directory name.
default base_skills := {}

base_skills := find_skills(layout.base)

default override_skills := {}

override_skills := find_skills(layout.overrides)

# The role of each agent file.
default agents := {}

agents := find_agents(layout.base)

# The role of each agent file in the host's directory, unless agents/ has that role too.
host_agents[entry.path] := role if {
	some directory in {".", layout.base}
	some entry in workspace.inventory(filepath.join(directory, ".claude/agents"), [])
	endswith(entry.name, ".md")
	paths.is_file(entry.path)
	role := trim_suffix(filepath.base(entry.path), ".md")
	role != "README"
	not role in _base_agent_roles
}

agent_roles := _base_agent_roles | {role | some role in host_agents}

_base_agent_roles := {role | some role in agents}

find_agents(directory) := {entry.path: trim_suffix(name, ".md") |
	some entry in workspace.find(filepath.join(directory, "agents"), "**/*.md")
	entry.kind == "file"
	name := filepath.base(entry.path)
	name != "README.md"
}

# Resolves the logical `name` to {source, path}. An override never replaces a final component.
resolve_skill(name) := {"source": "override", "path": override_skills[name]} if {
	object.get(kinds, name, "added") != "final"
} else := {"source": "base", "path": base_skills[name]}

# Read even from an invalid manifest, so that an unrelated error does not make a component final.
_declared_kinds[name] := component.kind if {
	is_object(model.doc.value.components)
	some name, component in model.doc.value.components
	component.kind in {"virtual", "final"}
}

find_skills(directory) := {name: file |
	some name in directories.subdirectory_names(filepath.join(directory, "skills"))
	file := filepath.join(directory, $"skills/{name}/SKILL.md")
	paths.is_file(file)
}
