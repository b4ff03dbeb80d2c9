# METADATA
# description: >-
#   The files of an output tree. If trees are nested, a file is checked by the innermost tree that contains it.
package ucagent.lib.output_tree

import data.lib.paths

# Label lookups use every contract, including those of nested trees.
contracts := [workspace.read_with(path, {"format": "text"}) | some path in input.subject.contracts]

own_contracts contains path if {
	some path in input.subject.contracts
	filepath.dir(path) == input.subject.path
}

# Returns the files whose base name matches pattern, including those of nested trees.
find_files(pattern) := {_resolve_path(entry) |
	some entry in _entries
	regex.match(pattern, filepath.base(entry.path))
}

find_own_files(pattern) := {_resolve_path(entry) |
	some entry in _entries
	regex.match(pattern, filepath.base(entry.path))
	not paths.is_under(entry.path, _nested_trees)
}

_entries contains entry if {
	input.subject.kind == "output"
	some entry in workspace.find(input.subject.path, "**/*.{py,txt,md,markdown}")
	entry.kind != "folder"
	not regex.match(`(^|/)(build|[^/]*\.egg-info)/|\{\{`, trim_prefix(entry.path, $"{input.subject.path}/"))
	not paths.is_under(entry.path, input.subject.templates)
}

_nested_trees := {filepath.dir(path) | some path in input.subject.contracts} - {input.subject.path}

# Resolves symlinks, so that each file is checked once.
_resolve_path(entry) := entry.real if {
	entry.kind == "file"
} else := entry.path
