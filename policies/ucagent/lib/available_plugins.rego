# METADATA
# description: The plugins that a command can select by ID. They are discovered without reading any provider.
package ucagent.lib.available_plugins

import data.lib.paths
import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.layer_sources
import data.ucagent.lib.plugin_search
import data.ucagent.lib.secrets
import data.ucagent.lib.settings

# The plugins under the search paths, as {name, path, entry}. path is the project directory.
local contains {"name": fields.name, "path": directory, "entry": fields.entry} if {
	some directory in _project_directories
	fields := plugin_search.read_manifest_fields(directory)
}

# The plugins installed under --site, as {name, distribution, entry}.
installed contains {"name": name, "distribution": _read_distribution_name(dist_info.real), "entry": entry} if {
	some site in input.flags.site
	some dist_info in workspace.list(site)
	endswith(dist_info.path, ".dist-info")
	some [name, entry] in _parse_entry_points(_read_text(dist_info.real, "entry_points.txt"))
}

ids contains plugin.name if some plugin in (local | installed)

# Returns the installed and local sources of id, in the format of the answer.
find_sources(id) := array.concat(
	[{"kind": "installed", "distribution": distribution, "entry": entry} |
		some [distribution, entry] in {[plugin.distribution, plugin.entry] |
			some plugin in installed
			plugin.name == id
		}
	],
	[{"kind": "local", "manifest": manifest, "entry": entry} |
		some [manifest, entry] in {[display_paths.format(manifest_path), plugin.entry] |
			some plugin in local
			plugin.name == id
			manifest_path := plugin_search.build_manifest_path(plugin.path)
		}
	],
)

errors := array.concat(
	# The target of an edit may be in the workflow layer, which is not merged yet.
	[error | some error in layer_sources.collect_errors(_merged); error.code != "edit-target"],
	secrets.mask_errors(_final, array.flatten([
		[layer_sources.build_read_error(_final.error) | _final.error],
		[answers.build_error_at("search-paths-type", violation.finding, violation.finding.message) |
			some violation in _violations
		],
		[answers.build_error_at("search-path-missing", location, message) |
			some i, directory in _search_directories
			message := _format_search_path_error(_final.value.plugin.search_paths[i], directory.kind)
			location := document.place(_final, array.concat(plugin_search.pointer, [i]))
		],
		[answers.build_error("missing", concat(" ", ["--site", display_paths.format(site), "is no folder"])) |
			some site in input.flags.site
			not paths.is_directory(site)
		],
		[error | some directory in _project_directories; some error in check_manifest(directory)],
	])),
)

check_manifest(directory) := answers.convert_findings(gate.findings(["ucagent/manifest"], {"subject": subject})) if {
	subject := plugin_search.build_subject(directory)
}

_merged := layer_sources.merge_layers([])

default _final := {}

_final := layer_sources.render_config(_merged)

_violations := violations if {
	violations := settings.check_schema("ucagent.#SearchPaths", plugin_search.pointer) with input.settings as _final
}

_search_directories[i] := workspace.resolve(_expand_search_path(search_path)) if {
	some i, search_path in plugin_search.extract_paths(_final)
}

_expand_search_path(search_path) := concat("", [input.flags.home, substring(search_path, 1, -1)]) if {
	regex.match(`^~(/|$)`, search_path)
	input.flags.home
} else := filepath.join(input.current, search_path)

_project_directories contains project_directory if {
	some directory in _search_directories
	some project_directory in plugin_search.find_projects(directory)
}

_format_search_path_error(search_path, kind) := message if {
	kind == "outside"
	message := $"the search path {search_path} is outside the root; give a --root that holds it"
} else := $"the search path {search_path} needs --home" if {
	startswith(search_path, "~")
	not input.flags.home
} else := $"the search path {search_path} is no folder" if {
	kind != "folder"
}

_read_text(directory, name) := workspace.read_with(filepath.join(directory, name), {
	"format": "text",
	"encoding": "lossy",
	"optional": true,
}).value

_parse_entry_points(content) := [[name, trim_space(entry)] |
	some section in regex.split(`(?m)^[ \t]*\[`, content)
	startswith(section, "ucagent.plugins]")
	some [_, name, entry] in regex.find_all_string_submatch_n(`(?m)^[ \t]*([^#;=\s][^=\s]*)[ \t]*=(.*)$`, section, -1)
]

_read_distribution_name(dist_info) := name if {
	[[_, name]] := regex.find_all_string_submatch_n(`(?mi)^Name:[ \t]*(\S+)`, _read_text(dist_info, "METADATA"), 1)
} else := split(trim_suffix(filepath.base(dist_info), ".dist-info"), "-")[0]
