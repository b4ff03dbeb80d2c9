package ucagent.dist

import data.lib.finding
import data.lib.paths
import data.ucagent.lib.distribution
import data.ucagent.lib.plugin
import data.ucagent.lib.project

# METADATA
# title: The current version has been built
# description: >-
#   `dist` contains no wheel or no sdist with the project's name and version, so the other `dist` rules skipped it. The
#   version is `project.version`, or else `Plugin.version`.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Run "python -m build" before a release, and check again.
findings["not-built"] contains finding.in_file(project.anchor_path, message) if {
	project.pyproject.value
	missing := [kind | some kind, archives in {"wheel": _wheels, "sdist": _sdists}; count(archives) == 0]
	missing != []
	message := $"dist holds no {concat(" and no ", missing)} of the current version to check"
}

# METADATA
# title: The wheel registers the plugin
# description: The wheel's `entry_points.txt` has no `[ucagent.plugins]` section with the plugin's ID.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add the ID under [project.entry-points."ucagent.plugins"], and build again.
findings["wheel-entry-point"] contains finding.in_file(wheel.path, message) if {
	id := plugin.id
	message := $"the wheel has no ucagent.plugins entry point named {text.show(id)}"
	some wheel in _wheels
	registered := _parse_entry_point_names(_read_dist_info(wheel, "entry_points.txt"))
	not id in registered
}

# METADATA
# title: The wheel contains the entry module and every resource
# description: >-
#   A file is missing from its path relative to the import root. A resource's Python files are required; bytecode is
#   not.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Match the files in [tool.setuptools.package-data], and build again.
findings["wheel-content"] contains finding.in_file(wheel.path, message) if {
	some wheel in _wheels
	members := _to_set(wheel.names)
	missing := {_resolve_wheel_path(name) |
		some name in _required_files
		{_resolve_wheel_path(alias) | some alias in distribution.collect_aliases(name)} & members == set()
	}
	count(missing) > 0
	message := $"the wheel lacks {distribution.format_names(missing)}"
}

# METADATA
# scope: document
# title: The wheel's metadata matches the provider
# description: >-
#   The `Version` in `METADATA` differs from `Plugin.version`, or an item of the plugin's own `python_requirements` has
#   no `Requires-Dist`. A requirement of an extra does not count.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Update pyproject.toml to match the provider, and build again.
findings["wheel-metadata"] contains finding.in_file(wheel.path, "the wheel has no METADATA") if {
	some wheel in _wheels
	_read_dist_info(wheel, "METADATA") == ""
}

findings["wheel-metadata"] contains finding.in_file(wheel.path, message) if {
	declared := plugin.extract_string(plugin.root_owner, "version")
	some wheel in _wheels
	built := concat(", ", _parse_headers(wheel, "Version"))
	distribution.normalize_version(declared) != pep440.version(built)
	message := $"the wheel's Version is {text.show(built)}, and Plugin.version is {text.show(declared)}"
}

findings["wheel-metadata"] contains finding.in_file(wheel.path, message) if {
	some wheel in _wheels
	headers := _parse_headers(wheel, "Requires-Dist")
	missing := {required.name | some required in distribution.parse_requirements(plugin.root_owner)} - {parsed.name |
		some header in headers
		parsed := distribution.parse_requirement(header)
		not regex.match(`\bextra\b`, parsed.marker)
	}
	count(missing) > 0
	message := $"the wheel has no Requires-Dist for {distribution.format_names(missing)}"
}

# METADATA
# title: The wheel contains no stale files
# description: The wheel contains bytecode, or a file in the plugin's package that is not in the source tree.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Remove the directories build and *.egg-info, and build again.
findings["wheel-stale"] contains finding.in_file(wheel.path, message) if {
	some wheel in _wheels
	stale := {name | some name in wheel.names; _is_stale(name)}
	count(stale) > 0
	message := $"the wheel holds what is no source file: {distribution.format_names(stale)}"
}

# METADATA
# title: The sdist contains the files needed to build and test
# description: >-
#   The sdist lacks the manifest, `pyproject.toml`, a Python file under `tests`, the entry module or a resource file.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Select the files in MANIFEST.in, and build again.
findings["sdist-content"] contains finding.in_file(sdist.path, message) if {
	some sdist in _sdists
	sdist.names
	members := {regex.replace(name, `^[^/]*/`, "") | some name in sdist.names; contains(name, "/")}
	missing := {name |
		some name in ((_required_files | distribution.python_test_files) | _project_files)
		distribution.collect_aliases(name) & members == set()
	}
	count(missing) > 0
	message := $"the sdist lacks {distribution.format_names(missing)}"
}

_wheels := [archive.read(path, "*.dist-info/{METADATA,entry_points.txt}") |
	some path in _find_archives(`^([^-/]+)-([^-/]+)(?:-[^-/]+){3,4}\.whl$`)
]

_sdists := [archive.read(path, "") | some path in _find_archives(`^([^/]+)-([^-/]+)\.tar\.gz$`)]

# Returns the archives of this project and version. pattern captures the name and the version from a file name.
_find_archives(pattern) := [file.path |
	paths.is_directory(project.resolve_path("dist"))
	some file in workspace.inventory(project.resolve_path("dist"), ["*/*"])
	some [_, name, version] in regex.find_all_string_submatch_n(pattern, file.name, 1)
	distribution.parse_requirement(name).name == distribution.parse_requirement(project.metadata.name).name
	distribution.normalize_version(version) == _version
]

_version := distribution.normalize_version(project.metadata.version) if {
	project.metadata.version
} else := distribution.normalize_version(plugin.extract_string(plugin.root_owner, "version"))

_entry_module := split(project.entry.target, ":")[0]

_project_files contains name if {
	some name in ["ucagent-plugin.toml", "pyproject.toml"]
	project.has_file(name)
}

_required_files contains name if some name in distribution.resources

_required_files contains distribution.relativize_path(module.definition.path, distribution.directory) if {
	module := python.fold(project.roots, concat("", [_entry_module, ":"]))
	endswith(module.definition.path, ".py")
}

_resolve_wheel_path(name) := [path |
	some root in distribution.roots
	path := distribution.relativize_path(name, root)
][0]

_is_stale(name) if distribution.is_bytecode(name)

_is_stale(name) if {
	distribution.relativize_path(name, split(_entry_module, ".")[0])
	every root in project.roots {
		paths.is_missing(filepath.join(root, name))
	}
}

# Returns the content of the file base_name in the dist-info directory of wheel, or "".
_read_dist_info(wheel, base_name) := concat("\n", [content |
	some name, content in texts
	filepath.base(name) == base_name
]) if {
	texts := wheel.texts
}

_parse_headers(wheel, field) := [trim_space(match[1]) |
	some match in regex.find_all_string_submatch_n($"(?im)^{field}:(.*)", header_block, -1)
] if {
	metadata := _read_dist_info(wheel, "METADATA")
	metadata != ""
	header_block := regex.replace(split(metadata, "\n\n")[0], `\n[ \t]`, " ")
}

_parse_entry_point_names(entry_points) := {trim_space(split(line, "=")[0]) |
	some section in regex.split(`(?m)^[ \t]*\[`, entry_points)
	startswith(section, "ucagent.plugins]")
	some line in split(section, "\n")
	contains(line, "=")
}

_to_set(items) := {item | some item in items}
