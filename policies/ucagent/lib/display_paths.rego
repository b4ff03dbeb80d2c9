# METADATA
# description: Formats paths for the user of a command, relative to the working directory.
package ucagent.lib.display_paths

make_absolute(path) := filepath.join(input.root, path)

# Returns path relative to the working directory if it is inside it, and absolute otherwise.
format(path) := "." if {
	make_absolute(path) == _working_directory
} else := trim_prefix(make_absolute(path), concat("", [trim_suffix(_working_directory, "/"), "/"]))

format_location(location) := _pseudo_file_labels[location.path] if {
	_pseudo_file_labels[location.path]
} else := $"{format(location.path)}:{location.line}"

_pseudo_file_labels := {"<defaults>": "the built-in defaults", "<override>": "--override"}

_working_directory := make_absolute(input.current)
