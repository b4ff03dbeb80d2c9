# METADATA
# description: The roles that "evaluate install" registers as sub-agents, so that the guard gets their names.
package workflow.host_agents

import data.workflow.lib.access
import data.workflow.lib.components
import data.workflow.lib.layout
import data.workflow.lib.metadata
import data.workflow.lib.model

# It is undefined outside a workflow, and while the base is missing.
roles := {name: _build_agent(name) | some name in (_role_names - access.main_roles)} if {
	layout.kind
	layout.base
}

# Without a valid manifest, the agent files define the roles.
_role_names := {name | some name, role in model.roles; not role.external} if {
	model.value
} else := components.agent_roles

_build_agent(name) := agent if {
	file := min({path | some path, role in components.agents; role == name})
	fields := metadata.read_front_matter(file).value
	source := $"Your instructions are from {file}, and their links are relative to that file."
	agent := {
		"description": _choose_description(name, fields),
		"instructions": $"{_format_introduction(name)} {source}\n\n{_read_body(file)}",
		"tools": _parse_tools(fields),
	}
} else := {"description": _choose_description(name, {}), "instructions": _format_introduction(name)}

_choose_description(name, fields) := description if {
	is_string(fields.description)
	description := trim_space(fields.description)
	description != ""
} else := $"Does the workflow's stages that have the role {name}."

_format_introduction(name) := $"You have the role {name} in this project's workflow."

_read_body(file) := trim_space(regex.replace(content, `(?s)\A---[ \t]*\n(.*?\n)??---[ \t]*(\n|\z)`, "")) if {
	content := replace(workspace.read_with(file, {"format": "text", "encoding": "lossy"}).value, "\r\n", "\n")
}

# An object under `tools` belongs to another host.
_parse_tools(fields) := [trim_space(tool) | some tool in split(fields.tools, ",")] if {
	is_string(fields.tools)
} else := [tool | some tool in fields.tools; is_string(tool)] if {
	is_array(fields.tools)
} else := []
