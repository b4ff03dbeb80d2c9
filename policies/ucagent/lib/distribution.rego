# METADATA
# description: The project as a Python distribution. A name is a path relative to the project directory.
package ucagent.lib.distribution

import data.lib.paths
import data.ucagent.lib.assets
import data.ucagent.lib.plugin
import data.ucagent.lib.project

directory := workspace.resolve(project.directory).real

# Returns path relative to parent. Undefined unless path is under parent.
relativize_path(path, ".") := path

relativize_path(path, parent) := trim_prefix(path, prefix) if {
	prefix := concat("", [parent, "/"])
	startswith(path, prefix)
}

# The names of the files of every resource and include chain, except bytecode.
resources contains name if {
	some path in assets.all_files
	name := relativize_path(path, directory)
	not is_bytecode(name)
}

# Returns name and its aliases through declared symlinks. setuptools follows symlinks, so any alias ships the file.
collect_aliases(name) := {name} | {relativize_path(concat("", [link.path, trim_prefix(path, link.real)]), directory) |
	some link in _links
	path := filepath.join(directory, name)
	filepath.within(path, link.real)
}

_links contains resource.entry if {
	some resource in assets.valid
	resource.entry.path != resource.entry.real
}

is_bytecode(name) if regex.match(`\.pyc$|(^|/)__pycache__/`, name)

# The names of the Python files under tests.
python_test_files contains relativize_path(entry.path, directory) if {
	tests_directory := filepath.join(directory, "tests")
	paths.is_directory(tests_directory)
	some entry in workspace.find(tests_directory, "**/*.py")
	entry.kind == "file"
}

# The import roots inside the project, as names.
roots := [name | some root in project.roots; name := _relativize_root(root)]

# Returns the well-formed items of the python_requirements of owner, as {at, name, specifiers}.
parse_requirements(owner) := [{"at": item, "name": parsed.name, "specifiers": parsed.specifiers} |
	some item in plugin.extract_items(owner, "python_requirements")
	item.kind == "constant"
	parsed := parse_requirement(item.value)
]

parse_requirement(raw_value) := parsed if {
	is_string(raw_value)
	parsed := pep508.requirement(raw_value)
	parsed != null
}

normalize_version(raw_value) := canonical if {
	is_string(raw_value)
	canonical := pep440.version(raw_value)
	canonical != null
}

# Formats up to three of names, and the count of the rest.
format_names(names) := concat(", ", names) if {
	count(names) <= 3
} else := $"{concat(", ", array.slice(sort(names), 0, 3))} and {count(names) - 3} more"

_relativize_root(root) := "." if {
	root == directory
} else := relativize_path(root, directory)
