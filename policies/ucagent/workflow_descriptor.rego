# Rules for a workflow's declaration in the provider.
package ucagent.workflow

import data.lib.finding
import data.library.ucagent.core
import data.ucagent.lib.assets
import data.ucagent.lib.capabilities
import data.ucagent.lib.plugin
import data.ucagent.lib.settings
import data.ucagent.lib.templates

# METADATA
# title: A workflow's name is an ID
# description: >-
#   The name is not lower-case words of letters and digits, joined by `.`, `_` or `-`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename the workflow, as in design-review.
findings["name-format"] contains finding.at_place(name, $"the workflow's name is not an ID") if {
	name := _descriptor.fields.name
	name.kind != "unknown"
	not _has_valid_name
	_is_literal(name)
}

# METADATA
# title: Workflow names are unique
# description: >-
#   Two workflows of one plugin share a name.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename one of them.
findings["duplicate-name"] contains finding.at_place(_descriptor.fields.name, message) if {
	_has_valid_name
	some other in plugin.workflows
	other.index < _descriptor.index
	plugin.extract_string(other, "name") == plugin.extract_string(_descriptor, "name")
	message := $"an earlier workflow is named {text.show(plugin.extract_string(other, "name"))} too"
}

# METADATA
# title: The template target is a subdirectory of the workspace
# description: "`template_target` is blank or absolute, has a `..` segment, or is the workspace itself."
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Name a relative directory, such as "{OUT}".
findings["template-target"] contains finding.at_place(_descriptor.fields.template_target, message) if {
	message := concat(" ", ["template_target", _target_error])
}

# METADATA
# title: The template target is writable
# description: >-
#   The template target overlaps an entry of `un_write_dirs`. A single read-only file inside the target is allowed.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Render the templates elsewhere, or narrow un_write_dirs.
findings["template-overlap"] contains finding.at_place(location, message) if {
	not _target_error
	[target, location] := _target
	not settings.has_placeholder(target)
	read_only_paths := [entry |
		some entry in settings.final.value.un_write_dirs
		is_string(entry)
		not settings.has_placeholder(entry)
	]
	entry := templates.find_overlap(target, read_only_paths, null)
	message := $"the template target {text.show(target)} overlaps {text.show(entry)}, which is read-only"
}

# METADATA
# title: The configuration names the template directory
# description: UCAgent renders the sibling of `template_dir` that `template` names, so the two names must match.
# custom:
#   strength: SHOULD
#   source: ucagent-core
#   fix: Set template to the name of the directory.
findings["template-name"] contains finding.at(settings.final, ["template"], message) if {
	raw_value := object.get(settings.final.value, "template", null)
	not settings.has_placeholder(raw_value)
	raw_value != _template_name
	not settings.is_partial
	message := $"template is not set to {text.show(_template_name)}, the name of the template folder"
}

# METADATA
# title: A template context does not set core variables
# description: >-
#   The context factory returns a dict with a core variable as a key, or with a key that is empty or not a string.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename the key, or remove it.
findings["context-core-key"] contains finding.at_place(key, $"a context cannot set {text.show(key.value)}") if {
	some key in capabilities.extract_context_keys(_descriptor)
	key.kind == "constant"
	not _is_allowed_context_key(key.value)
}

_descriptor := plugin.workflows[input.item] if input.item != null

_is_literal(value) if value.kind in {"constant", "path", "sequence"}

_has_valid_name if schema.check("ucagent.#ID", plugin.extract_string(_descriptor, "name"), []) == []

_template_name := [filepath.base(resource.entry.path) |
	some resource in assets.select_active("template_dir", input.item)
][0]

_raw_target := plugin.extract_string(_descriptor, "template_target")

_target_error := templates.validate_target(settings.substitute_core_variables(_raw_target))

_target_error := "is not a string" if {
	plugin.is_provided(_descriptor, "template_target")
	_is_literal(_descriptor.fields.template_target)
	not _raw_target
}

_target := [settings.substitute_core_variables(_raw_target), _descriptor.fields.template_target] if _template_name

_target := [_template_name, _descriptor.fields.template_dir] if not plugin.is_provided(_descriptor, "template_target")

_is_allowed_context_key(key) if {
	is_string(key)
	trim_space(key) != ""
	not key in core.variables
}
