package ucagent.discovery

import data.lib.finding
import data.ucagent.lib.plugin_search
import data.ucagent.lib.project
import data.ucagent.lib.settings

# METADATA
# title: Search paths are a list of strings
# description: "`plugin.search_paths` is not a list, or one of its items is blank or not a string."
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Write a list of directories, even for a single one.
findings["search-paths-type"] contains violation.finding if {
	some violation in settings.check_schema("ucagent.#SearchPaths", plugin_search.pointer)
}

# METADATA
# title: A search path is a directory
# description: >-
#   A path in `.ucagent/setting.yaml` starts with `{WORKSPACE}` and is not a directory. Other paths depend on the
#   machine or on UCAgent's working directory, and are not checked.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Create the directory, or remove the path.
findings["search-path-missing"] contains _build_finding(i, $"the search path {formatted_path} is no folder") if {
	some i, entry in _resolved_paths
	not entry.kind in {"folder", "outside"}
	formatted_path := text.show(concat("", ["{WORKSPACE}", trim_prefix(_search_paths[i], _workspace)]))
}

# METADATA
# title: A search path does not depend on the working directory
# description: A search path does not start with `/`, `~` or `{`, so it is relative to UCAgent's working directory.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Start it with {WORKSPACE}, ~ or /.
findings["search-path-relative"] contains _build_finding(i, $"the search path {text.show(path)} is relative") if {
	some i, path in _search_paths
	not regex.match(`^[/~{]`, path)
}

# METADATA
# title: Plugin IDs are unique across the search paths
# description: Two manifests under the search paths have the same `name`, so that ID cannot be selected.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Rename one of the plugins, or remove one from the search paths.
findings.ambiguous contains _build_finding(second_index, $"the plugin ID {text.show(id)} is in {manifests}") if {
	some id, directories in _path_indexes
	count(directories) > 1
	second_index := sort([min(indexes) | some indexes in directories])[1]
	manifests := concat(" and ", {plugin_search.build_manifest_path(directory) | some directory, _ in directories})
}

# METADATA
# title: Plugin IDs are unique across projects
# description: Another project in the workspace has the same `name`, so the two cannot be discovered together.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Rename one of them.
findings["duplicate-id"] contains finding.at(project.manifest, ["name"], message) if {
	input.item == null
	other := min({directory | some directory in input.facts[["id", project.id]]; directory != project.directory})
	message := $"the project {other} also has the ID {text.show(project.id)}"
}

_build_finding(i, message) := finding.at(settings.final, array.concat(plugin_search.pointer, [i]), message)

_search_paths := plugin_search.extract_paths(settings.final)

# If WORKSPACE is unknown, this stays a placeholder.
_workspace := settings.substitute_core_variables("{WORKSPACE}")

_resolved_paths[i] := workspace.resolve(path) if {
	some i, path in _search_paths
	startswith(path, _workspace)
	not settings.has_placeholder(path)

	# Skip a path that is absolute before substitution, or that depends on DUT.
	not regex.match(`^/|\{\s*DUT\s*\}`, object.get(plugin_search.extract_paths(settings.merged), i, ""))
}

# By plugin ID and project directory, the indexes of the search paths that contain the project.
_path_indexes[id][directory] contains i if {
	some i, entry in _resolved_paths
	some directory in plugin_search.find_projects(entry)
	id := plugin_search.read_manifest_fields(directory).name
}
