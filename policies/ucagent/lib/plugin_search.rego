# METADATA
# description: Discovers plugin projects under the configured search paths.
package ucagent.lib.plugin_search

import data.lib.paths
import data.ucagent.lib.project

pointer := ["plugin", "search_paths"]

# Returns the well-formed search paths of config, by index.
extract_paths(config) := {i: path |
	search_paths := config.value.plugin.search_paths
	is_array(search_paths)
	some i, path in search_paths
	is_string(path)
	trim_space(path) != ""
}

# Returns the real paths of the projects: directory itself if it has a manifest, and otherwise its children that have
# one and are not symlinks.
find_projects(directory) := {directory.real} if {
	is_project(directory.real)
} else := {workspace.resolve(child.real).real |
	some child in workspace.list(directory.real)
	child.kind == "folder"
	not child.link
	is_project(child.real)
}

is_project(directory) if paths.is_file(build_manifest_path(directory))

build_manifest_path(directory) := filepath.join(directory, "ucagent-plugin.toml")

build_subject(directory) := {"kind": "project", "path": directory}

# Returns the fields of the manifest in directory that satisfy the schema.
read_manifest_fields(directory) := fields if {
	workspace.read_with(build_manifest_path(directory), {"encoding": "utf-8", "optional": true}).id
	fields := project.manifest_fields with input.subject as build_subject(directory)
}
