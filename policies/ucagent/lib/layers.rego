# METADATA
# description: The effective configuration of a command, which is all seven layers merged, with variables substituted.
package ucagent.lib.layers

import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.layer_sources
import data.ucagent.lib.selection
import data.ucagent.lib.settings

# Undefined if a file is unreadable or does not parse. errors then reports that file.
final := _rendered if _rendered.id

errors := array.flatten([
	layer_sources.collect_errors(_merged),
	layer_sources.core_errors,
	[layer_sources.build_read_error(_rendered.error) | _rendered.error],
	[answers.build_error_at("list-item", result, result.message) | some result in settings.check_list_items(_merged)],
])

# Every variable that has a value. The core variables take precedence, because they are substituted first.
variables := object.union_n([_template_variables, layer_sources.context, layer_sources.build_core_variables(_merged)])

workspace_path := input.flags.workspace

# The merged files in merge order, as {layer, file}. file is null for the built-in defaults.
files := array.concat(
	[{"layer": "core", "file": null} | not layer_sources.core_layer],
	[{"layer": file.layer, "file": display_paths.format(file.path)} | some file in _merged.files],
)

# Returns the layer that last wrote the value at pointer or, if that is absent, its nearest ancestor.
find_layer(pointer) := find_origin(pointer).layer

# Like find_layer, but returns {layer, file, line}.
find_origin(pointer) := _build_origin(_edit_locations[pointer]) if {
	_edit_locations[pointer]
} else := _build_origin(document.place(final, pointer))

_merged := layer_sources.merge_layers([{"layer": "workflow", "path": path} | path := selection.workflow.config_file])

_rendered := layer_sources.render_config(_merged)

default _template_variables := {}

_template_variables := final.value.template_overwrite if is_object(final.value.template_overwrite)

_edit_locations[location.pointer] := location if some location in _merged.edited

_layer_by_path[file.path] := file.layer if some file in _merged.files

_build_origin(location) := {
	"layer": _layer_by_path[location.path],
	"file": display_paths.format(location.path),
	"line": location.line,
} if {
	_layer_by_path[location.path]
} else := {"layer": {"<defaults>": "core", "<override>": "override"}[location.path], "file": null, "line": null}
