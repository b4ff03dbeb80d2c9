# METADATA
# description: The plugins and the workflow that a command's flags select.
package ucagent.lib.selection

import data.lib.objects
import data.lib.paths
import data.ucagent.lib.answers
import data.ucagent.lib.assets
import data.ucagent.lib.available_plugins
import data.ucagent.lib.display_paths
import data.ucagent.lib.plugin
import data.ucagent.lib.plugin_search

# The selected plugins in flag order, as {selector, kind, name}. A local plugin also has path, its project directory.
plugins := [object.union(_resolve_selector(selector), {"selector": selector.typed}) | some selector in _selectors]

# The selected workflow, as {plugin, index, name, id, config_file}. plugin is an index into plugins.
workflow := _matching_workflows[0] if {
	count(_matching_workflows) == 1
	_matching_workflows[0].config_file
}

errors := array.concat(plugin_errors, [_workflow_error | plugin_errors == []])

# The errors that are detected without reading a provider.
plugin_errors := objects.remove_duplicates(array.flatten([
	[error | _is_search_required; some error in available_plugins.errors],
	[error | some selector in _selectors; some error in _check_selector(selector)],
	[answers.build_error("selected-twice", concat(" ", ["the plugin", selected.name, "is selected twice"])) |
		some i, selected in plugins
		some earlier in array.slice(plugins, 0, i)
		earlier.name == selected.name
	],
]))

# Returns the subject of a selected plugin for gate.findings.
build_subject(selected) := object.union(plugin_search.build_subject(selected.path), fields) if {
	provider := _providers[selected.path]
	views := array.concat([null], sort(provider.indexes))
	fields := {"config_files": provider.config_files, "views": views}
}

# Only ucagent.validate takes a single plugin. It imports the plugin, so it needs neither its source nor static
# analysis.
_is_loaded_by_command if is_string(input.flags.plugin)

_selectors := [{"typed": typed, "entry": workspace.resolve(selector_paths[i])} |
	selector_paths := array.flatten([input.flags.plugin])
	some i, typed in input.typed.plugin
]

_is_path(selector) if contains(selector.typed, "/")

_is_path(selector) if selector.entry.kind != "missing"

_is_search_required if {
	some selector in _selectors
	not _is_path(selector)
}

_resolve_directory(selector) := selector.entry.real if selector.entry.kind == "folder"

_resolve_directory(selector) := filepath.dir(selector.entry.real) if {
	selector.entry.kind == "file"
	filepath.base(selector.entry.real) == "ucagent-plugin.toml"
	paths.is_directory(filepath.dir(selector.entry.real))
}

_resolve_selector(selector) := {"kind": "local", "name": name, "path": directory} if {
	_is_path(selector)
	directory := _resolve_directory(selector)
	name := plugin_search.read_manifest_fields(directory).name
}

_resolve_selector(selector) := _find_by_id(selector.typed) if not _is_path(selector)

_find_by_id(id) := {"kind": "local", "name": id, "path": local.path} if {
	count(available_plugins.find_sources(id)) == 1
	some local in available_plugins.local
	local.name == id
} else := {"kind": "installed", "name": id} if {
	count(available_plugins.find_sources(id)) == 1
} else := {"kind": "installed", "name": id} if {
	_is_loaded_by_command
	not id in available_plugins.ids
}

_check_selector(selector) := _check_path(selector) if {
	_is_path(selector)
} else := [_check_id(selector.typed)]

_check_path(selector) := available_plugins.check_manifest(directory) if {
	directory := _resolve_directory(selector)
	some name in ["ucagent-plugin.toml", "pyproject.toml"]
	not paths.is_missing(filepath.join(directory, name))
} else := [answers.build_error("plugin-not-found", $"{selector.typed} is outside the root, so name its folder")] if {
	selector.entry.kind == "file"
	endswith(selector.typed, "ucagent-plugin.toml")
} else := [_build_not_found_error($"{selector.typed} is neither a plugin project nor its manifest")]

_check_id(id) := answers.build_error("ambiguous", $"the plugin {id} has several sources: {candidates}") if {
	count(available_plugins.find_sources(id)) > 1
	candidates := concat(", ", [_format_source(source) | some source in available_plugins.find_sources(id)])
} else := _build_not_found_error($"there is no plugin {id}") if {
	not _find_by_id(id)
} else := answers.build_error("installed-only", $"{id} is only installed, and this command needs its project") if {
	_find_by_id(id).kind == "installed"
	not _is_loaded_by_command
}

_format_source(source) := source.manifest if source.kind == "local"

_format_source(source) := $"the distribution {source.distribution}" if source.kind == "installed"

_build_not_found_error(message) := answers.build_error("plugin-not-found", message) if {
	_is_loaded_by_command
} else := answers.build_error("plugin-not-found", $"{message}; available: {_format_names(available_plugins.ids)}")

_format_names(names) := concat(", ", names) if {
	count(names) > 0
} else := "none"

_providers[directory] := provider if {
	some selected in plugins
	directory := selected.path
	provider := _provider_fields with input.subject as plugin_search.build_subject(directory)
}

_provider_fields := {
	"indexes": object.keys(plugin.workflows),
	"names": {i: plugin.extract_string(owner, "name") | some i, owner in plugin.workflows},
	"is_complete": count({1 | plugin.has_all_workflows}) == 1,
	"config_files": assets.config_files,
	"declared": {resource.owner: resource | some resource in assets.declared; resource.field == "config_file"},
}

_workflows := [object.union(fields, {"config_file": path | path := provider.config_files[index]}) |
	some i, selected in plugins
	provider := _providers[selected.path]
	some index, name in provider.names
	fields := {"plugin": i, "index": index, "name": name, "id": concat(":", [selected.name, name])}
]

_matching_workflows := [candidate |
	some candidate in _workflows
	input.flags.plugin_workflow in {candidate.id, candidate.name}
]

_workflow_error := answers.build_error("workflow-ambiguous", message) if {
	count(_matching_workflows) > 1
	requested := input.flags.plugin_workflow
	message := $"several workflows are named {requested}: {_format_workflow_ids(_matching_workflows)}"
}

_workflow_error := _build_config_file_error(_matching_workflows[0]) if {
	count(_matching_workflows) == 1
	not workflow
	not _is_loaded_by_command
}

_workflow_error := answers.build_error("workflow-not-found", message) if {
	_matching_workflows == []
	_unresolved_plugins == []
	requested := input.flags.plugin_workflow
	message := $"there is no workflow {requested}; available: {_format_workflow_ids(_workflows)}"
}

_workflow_error := answers.build_error("unresolved", message) if {
	_matching_workflows == []
	_unresolved_plugins != []
	not _is_loaded_by_command
	message := $"the workflows of {_format_names(_unresolved_plugins)} cannot be known without running code"
}

# The plugins that may declare the requested workflow, but whose workflow names are statically unknown.
_unresolved_plugins := [selected.name |
	requested := input.flags.plugin_workflow
	some selected in plugins
	_is_selector_for_plugin(requested, selected.name)
	not _has_known_names(selected)
]

_is_selector_for_plugin(requested, _) if not contains(requested, ":")

_is_selector_for_plugin(requested, id) if split(requested, ":")[0] == id

_has_known_names(selected) if {
	provider := _providers[selected.path]
	provider.is_complete
	count(provider.names) == count(provider.indexes)
}

_build_config_file_error(candidate) := answers.build_error_at(code, resource.at, message) if {
	resource := _providers[plugins[candidate.plugin].path].declared[candidate.index]
	[code, reason] := {"missing": ["missing", "is no file"], "escapes": ["escape", "is outside root"]}[resource.state]
	message := $"the config_file of {candidate.id}, {display_paths.format(resource.entry.path)}, {reason}"
} else := answers.build_error("unresolved", $"the config_file of {candidate.id} cannot be known without running code")

_format_workflow_ids(workflows) := _format_names([candidate.id | some candidate in workflows])
