# METADATA
# description: The copy plan for the guide documents of all selected plugins, and of the core if --core is set.
package ucagent.lib.guide_plan

import data.lib.paths
import data.library.ucagent.core
import data.ucagent.guide_doc
import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.copy_policies
import data.ucagent.lib.display_paths
import data.ucagent.lib.layers
import data.ucagent.lib.project_plan

is_enabled if not layers.final.value.guide_doc.enable == false

# The workspace-relative destination of the documents.
target_directory := active_plugins.relativize_path(_configured_directory)

# Each path that is copied, as {from, source}. Without --core, a core document has the source null.
copies[name] := {"from": origin, "source": _find_source(origin, name)} if {
	is_enabled
	some name, origin in _plan.origins
}

removals contains name if {
	is_enabled
	some name in _plan.names
	not copies[name]
}

errors := array.flatten([
	[answers.build_error_at(rule, result, result.message) | some [rule, result] in _plan.findings],
	[answers.build_error("unresolved", message) |
		some value in _plan.unknowns
		message := concat(" ", [text.show(value), "in a copy policy has a variable with no value; give it with --var"])
	],
	[_build_shadow_error(name, action) | is_enabled; some name, action in _plan.shadows],
	[_directory_error | is_enabled],
])

# Compares the workspace document name with source, and returns "new", "same" or "differs".
compare_destination(_, null) := null

compare_destination(name, source) := _compare_entry(destination, source) if {
	source != null
	destination := workspace.resolve(active_plugins.resolve_path(filepath.join(target_directory, name)))
}

_configured_directory := object.get(
	layers.final.value,
	["guide_doc", "path"],
	core.defaults.template_overwrite.GUIDE_DOC,
)

_directory_error := answers.build_error("destination", message) if {
	not _is_path(_configured_directory)
	message := $"guide_doc.path is {text.show(_configured_directory)}, and no path"
}

_is_path(value) if {
	is_string(value)
	trim_space(value) != ""
}

_plan := evaluated if evaluated := _plan_fields with input as _gate_input

_gate_input := object.union(
	{
		"root": input.root,
		"subject": {"kind": "selection"},
		"item": null,
		"settings": layers.final,
		"documents": _documents,
	},
	{"core_names": object.keys(_core_files) | input.flags.core},
)

_plan_fields := {
	"origins": project_plan.origins,
	"names": project_plan.core_names | project_plan.supplied,
	"sources": project_plan.sources,
	"shadows": {name: project_plan.resolve_core_action(name) | some name in project_plan.shadows},
	"unknowns": copy_policies.unresolved_values,
	"findings": [[rule, result] | some rule in _blocking_rules; some result in guide_doc.findings[rule]],
}

_blocking_rules := [
	"policy-fields", "policy-action", "policy-path", "policy-overlap", "core-unknown", "plugin-unknown",
	"override-missing", "ignored-core-provided", "source-conflict", "disabled",
]

_documents := [file | some summary in active_plugins.summaries; some file in summary.documents]

_core_files[file.name] := file.path if {
	language := object.get(layers.final.value, "lang", core.defaults.lang)
	guide_directory := filepath.join(input.flags.core, $"lang/{language}/doc/Guide_Doc")
	paths.is_directory(guide_directory)
	some file in workspace.inventory(guide_directory, ["**/__pycache__"])
	paths.is_file(file.path)
}

_find_source("core", name) := object.get(_core_files, name, null)

_find_source("plugin", name) := _plan.sources[name][0]

_build_shadow_error(name, "ignore") := answers.build_error("ignored-core-provided", message) if {
	source := display_paths.format(_find_source("plugin", name))
	message := $"{source} supplies {name}, a core document that is ignored by default"
}

_build_shadow_error(name, "retain") := answers.build_error("core-required", message) if {
	not input.flags.core
	source := display_paths.format(_find_source("plugin", name))
	message := $"{source} has the name of a core document; give --core to compare them"
}

_build_shadow_error(name, "retain") := answers.build_error("core-conflict", message) if {
	input.flags.core
	not _has_same_content(_core_files[name], _find_source("plugin", name))
	source := display_paths.format(_find_source("plugin", name))
	message := $"{source} differs from the core's {name}, which is not under override"
}

_compare_entry(entry, source) := "new" if {
	entry.kind == "missing"
} else := "same" if {
	_has_same_content(entry.path, source)
} else := "differs"

_has_same_content(first, second) if {
	digests := workspace.digests([first, second], "sha256")
	digests[first] == digests[second]
}
