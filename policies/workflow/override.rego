package workflow.override

import data.lib.finding
import data.workflow.lib.components
import data.workflow.lib.layout
import data.workflow.lib.metadata
import data.workflow.lib.model

# METADATA
# scope: document
# title: A child overrides no final component
# description: >-
#   The override directory has a skill with a final component's name, or an agent file for a role of the base.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Remove it, and override a virtual skill that the stage uses instead.
findings["final-component"] contains finding.in_file(file, $"{name} is a final component of the base") if {
	some name, file in components.override_skills
	components.kinds[name] == "final"
}

findings["final-component"] contains finding.in_file(file, $"{role} is a role of the base, and all are final") if {
	some file, role in components.find_agents(layout.overrides)
	_is_role(role)
}

# METADATA
# title: A child leaves the orchestration to the base
# description: Its manifest has `stages`, `roles`, `artifacts`, `components` or `workflow_skill`, which are ignored.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Remove the key, and override a virtual skill instead.
findings.orchestration contains finding.at(layout.child_doc, [key], $"only a base can have {key}") if {
	some key in (layout.base_only_keys & object.keys(layout.child_doc.value))
}

# METADATA
# title: An override keeps its logical name
# description: >-
#   Its `name` differs from its directory name, and one of them is a component's name or starts with `repo-` or
#   `workflow-`.
# custom:
#   strength: MUST
#   source: workflow-plugin
#   fix: Give the skill and its directory the same name.
findings["name-mismatch"] contains finding.at(doc, ["name"], message) if {
	some directory, doc in _front_matter_docs
	name := trim_space(_string_value(doc.value.name))
	not name in {directory, ""}
	some candidate in [name, directory]
	_is_logical_name(candidate)
	message := $"the name is {text.show(name)}, but the folder is {text.show(directory)}"
}

# METADATA
# title: An added skill is not a misspelled override
# description: >-
#   The directory name differs from a component's name only in letter case, `_` for `-`, or a leading `repo-`.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Use the component's exact name, or a clearly different one.
findings["near-miss"] contains finding.with_fix(finding.in_file(file, message), finding.rename_to(intended)) if {
	some name, file in components.override_skills
	not components.kinds[name]
	intended := min(_components_by_normal_name[_normalize_name(name)])
	message := $"{name} is an addition, and does not override {intended}"
}

# METADATA
# title: An override keeps the calling contract
# description: Its `metadata.inputs` or `metadata.outputs` is not the manifest's list, in the same order.
# custom:
#   strength: MUST
#   source: workflow-constraints
#   fix: Keep the base's contract. A skill that declares none inherits it.
findings["contract-mismatch"] contains finding.at(doc, ["metadata", key], message) if {
	some name, doc in _front_matter_docs
	component := model.value.components[name]
	component.kind == "virtual"
	some key in ["inputs", "outputs"]
	declared := metadata.parse_names(doc.value.metadata[key])
	declared != component[key]
	message := $"{name} states the {key} {declared}, but the base's are {component[key]}"
}

# METADATA
# title: An override has the base skill's invocation settings
# description: The two differ in `disable-model-invocation`, `user-invocable` or `arguments`.
# custom:
#   strength: SHOULD
#   source: workflow-constraints
#   fix: Use the base's value.
findings["invocation-changed"] contains _field_finding(name, key, message) if {
	some name, doc in _front_matter_docs
	components.kinds[name] == "virtual"
	base_doc := metadata.read_front_matter(components.base_skills[name])
	some key in ["disable-model-invocation", "user-invocable", "arguments"]
	override_value := _invocation_setting(doc.value, key)
	base_value := _invocation_setting(base_doc.value, key)
	override_value != base_value
	message := $"{key} is {override_value} here, but {base_value} in the base's {name}"
}

_front_matter_docs[name] := metadata.read_front_matter(file) if some name, file in components.override_skills

_is_role(name) if name in components.agent_roles

_is_role(name) if model.roles[name]

_string_value(value) := value if is_string(value)

_is_logical_name(name) if components.kinds[name]

_is_logical_name(name) if components.default_kind(name) == "virtual"

_components_by_normal_name[_normalize_name(name)] contains name if some name, _ in components.kinds

_normalize_name(name) := trim_prefix(replace(lower(name), "_", "-"), "repo-")

_invocation_setting(fields, "arguments") := names if {
	names := metadata.parse_names(fields.arguments)
} else := []

_invocation_setting(fields, "disable-model-invocation") := _boolean_setting(fields, "disable-model-invocation", "false")

_invocation_setting(fields, "user-invocable") := _boolean_setting(fields, "user-invocable", "true")

_boolean_setting(fields, key, default_value) := lower(fields[key]) if {
	is_string(fields[key])
} else := default_value

_field_finding(name, key, message) := finding.at(_front_matter_docs[name], [key], message) if {
	_front_matter_docs[name].id
} else := finding.in_file(components.override_skills[name], message)
