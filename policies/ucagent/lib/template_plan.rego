# METADATA
# description: The plan for the selected workflow's templates.
package ucagent.lib.template_plan

import data.lib.paths
import data.library.ucagent.core
import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.layers
import data.ucagent.lib.plugin
import data.ucagent.lib.selection
import data.ucagent.lib.settings
import data.ucagent.lib.templates

is_enabled if {
	_template_directory
	not _is_disabled
}

target := paths.clean(_raw_target)

# The template files as {name, source}, where name is the workspace-relative destination. If a name fails to render, it
# is kept unrendered and the item also has error.
files := [object.union(object.filter(rendered, {"error"}), {"name": name, "source": file.path}) |
	some file in _template_directory.files
	not endswith(file.name, ".pyc")
	rendered := jinja.render(file.name, variables)
	name := filepath.join(target, object.get(rendered, "text", file.name))
]

# The template variables. A later source takes precedence.
variables[name] := max(values)[1] if some name, values in _ranked_values

errors := [_target_error | _target_error]

# The errors in the --template-cfg-override file.
default override_errors := []

override_errors := [answers.build_error_at(error.cause, error, error.message)] if {
	error := _override_file.error
} else := [answers.build_error("not-a-mapping", $"{display_paths.format(_override_file.path)} is no mapping")] if {
	_override_file.id
	not type_name(_override_file.value) in {"object", "null"}
}

_plugin_summary := active_plugins.summaries[selection.workflow.plugin]

_template_directory := _plugin_summary.template_dirs[0]

_workflow := owner if {
	some owner in _plugin_summary.owners
	owner.index != null
}

_is_disabled if {
	layers.final.value.template in {null, ""}
	not layers.find_layer(["template"]) in {"core", "user", "language"}
}

_declared_target := _workflow.fields.template_target if plugin.is_provided(_workflow, "template_target")

_raw_target := settings.substitute_variables(_declared_target.value, core_variables) if {
	is_string(_declared_target.value)
	core_variables := object.filter(layers.variables, core.variables)
} else := filepath.base(_template_directory.entry.path) if {
	not _declared_target
}

_target_error := answers.build_error_at("template-target", _declared_target, $"template_target {reason}") if {
	_declared_target.kind != "unknown"
	reason := templates.validate_target(_target_value)
} else := answers.build_error_at("template-overlap", _target_location, message) if {
	_template_directory
	entry := templates.find_overlap(target, _read_only_paths, active_plugins.workspace_directory)
	message := $"the template target {text.show(target)} overlaps {text.show(entry)} of un_write_dirs"
}

default _target_value := null

_target_value := _raw_target if _declared_target

_target_location := _declared_target if {
	_declared_target
} else := _template_directory.at

_read_only_paths := [active_plugins.relativize_path(entry) |
	some entry in layers.final.value.un_write_dirs
	is_string(entry)
	trim_space(entry) != ""
]

_ranked_values[name] contains [rank, value] if {
	some rank, source in [_builtin_variables, object.remove(layers.variables, core.variables), _overrides]
	some name, value in source
}

_builtin_variables := {"DUT": layers.variables.DUT, "OUT": layers.variables.OUT, "CWD": layers.variables.WORKSPACE}

_override_file := workspace.read_with(input.flags.template_cfg_override, {"format": "yaml", "optional": true})

default _overrides := {}

_overrides := _override_file.value if is_object(_override_file.value)
