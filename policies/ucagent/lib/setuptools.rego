# METADATA
# description: Predicts which project files setuptools ships, from pyproject.toml and MANIFEST.in.
package ucagent.lib.setuptools

import data.lib.paths
import data.ucagent.lib.distribution
import data.ucagent.lib.globs
import data.ucagent.lib.project

# True if those two files fully determine the build.
is_predictable if {
	backend := object.get(project.pyproject.value, ["build-system", "build-backend"], "setuptools.build_meta")
	backend in {"setuptools.build_meta", "setuptools.build_meta:__legacy__"}
	not project.has_file("setup.py")
	not project.has_file("setup.cfg")
	not _has_setuptools_scm
}

manifest_in := workspace.read_with(project.resolve_path("MANIFEST.in"), {"format": "text", "encoding": "lossy"}) if {
	project.has_file("MANIFEST.in")
}

# Returns the names that MANIFEST.in selects. The last matching command takes precedence.
select_by_manifest(names) := {name |
	some name in names
	last := max([i | some i, matched in matches; name in matched])
	_commands[last].action in {"include", "recursive-include", "global-include", "graft"}
} if {
	matches := [globs.match_paths(names, _build_patterns(command.action, command.words)) | some command in _commands]
}

# Returns the names that each package's package-data matches, by package directory.
match_package_data(names) := {directory: matched |
	some directory, package_name in _find_packages(names)
	patterns := _collect_patterns("package-data", package_name)
	patterns != []
	matched := {filepath.join(directory, path) |
		some path in globs.match_visible_paths(_relativize_names(directory, names), patterns)
	}
}

# Groups names, which MANIFEST.in selects, by the directory of the innermost enclosing package.
group_by_package(names) := grouping.by_key([[enclosing[0], name] |
	not _settings["include-package-data"] == false
	packages := _find_packages(names)
	some name in names
	enclosing := [directory | some directory in filepath.ancestors(name); packages[directory]]
])

# Returns the names that remain after exclude-package-data. An exclusion applies only to the files of its own package.
apply_exclusions(names_by_package) := {filepath.join(directory, path) |
	some directory, names in names_by_package
	relative_paths := _relativize_names(directory, names)
	exclusions := _collect_patterns("exclude-package-data", _resolve_package_name(directory))
	some path in (relative_paths - globs.match_fnmatch(relative_paths, exclusions))
}

_relativize_names(directory, names) := {path |
	some name in names
	path := distribution.relativize_path(name, directory)
}

_collect_patterns(setting, package_name) := [pattern |
	some key in {"*", package_name}
	is_array(_settings[setting][key])
	some pattern in _settings[setting][key]
	is_string(pattern)
]

_settings := project.pyproject.value.tool.setuptools if is_object(project.pyproject.value.tool.setuptools)

_has_setuptools_scm if project.pyproject.value.tool.setuptools_scm

_has_setuptools_scm if {
	some requirement in project.pyproject.value["build-system"].requires
	distribution.parse_requirement(requirement).name == "setuptools-scm"
}

default _commands := []

_commands := [{"action": words[0], "words": array.slice(words, 1, count(words))} |
	some line in split(replace(joined, `\#`, "#"), "\n")
	words := regex.find_n(`\S+`, line, -1)
] if {
	uncommented := regex.replace(manifest_in.value, `(?m)^[ \t]*#.*\n?|([^\\\n])#.*`, "$1")
	joined := regex.replace(uncommented, `\\[ \t]*(\n|$)`, "")
}

_build_patterns(action, words) := words if {
	action in {"include", "exclude"}
} else := [concat("/", ["**", word]) | some word in words] if {
	action in {"global-include", "global-exclude"}
} else := [concat("/", [words[0], "**", word]) | some i, word in words; i > 0] if {
	action in {"recursive-include", "recursive-exclude"}
} else := [concat("/", [words[0], "**"])] if {
	action in {"graft", "prune"}
	count(words) == 1
} else := []

# Returns the packages that enclose names, by directory.
_find_packages(names) := {directory: package_name |
	some directory in {parent | some name in names; some parent in filepath.ancestors(name)}
	package_name := _resolve_package_name(directory)
	_is_package(package_name, directory)
}

# The deepest package root that contains directory determines the name.
_resolve_package_name(directory) := package_name if {
	[_, base, prefix] := max([[count(trim_prefix(base, ".")), base, prefix] |
		some [prefix, base] in _package_roots
		filepath.within(directory, base)
	])
	path := concat("", [distribution.relativize_path(directory, base) | directory != base])
	not contains(path, ".")
	package_name := trim(concat(".", [prefix, replace(path, "/", ".")]), ".")
	package_name != ""
}

# The package roots as [package, directory]. The top-level package is "".
_package_roots contains [prefix, paths.clean(directory)] if {
	some prefix, directory in _settings["package-dir"]
	is_string(prefix)
	is_string(directory)
}

_package_roots contains ["", root] if {
	not _settings["package-dir"][""]
	some root in distribution.roots
}

# By default every directory is a package, with or without an __init__.py.
_is_package(name, _) if {
	is_array(_settings.packages)
	name in _settings.packages
}

_is_package(name, directory) if {
	packages := object.get(_settings, "packages", {})
	is_object(packages)
	find := object.get(packages, "find", {})
	is_object(find)
	_has_matching_pattern(name, object.get(find, "include", ["*"]))
	not _has_matching_pattern(name, object.get(find, "exclude", []))
	_is_discoverable(object.get(find, "namespaces", true), directory)
}

_has_matching_pattern(name, patterns) if {
	name in globs.match_fnmatch({name}, [item | some item in patterns; is_string(item)])
}

_is_discoverable(true, _)

_is_discoverable(false, directory) if project.has_file(filepath.join(directory, "__init__.py"))
