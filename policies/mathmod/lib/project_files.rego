# METADATA
# description: Validates, lists and hashes the project's files.
package mathmod.lib.project_files

import data.lib.paths

scratch_directory := ".mathmod/work"

# `path` is relative, uses "/", has no ".." segment, and does not resolve outside the project.
is_safe_path(path) if {
	is_string(path)
	not regex.match(`^$|^/|^[A-Za-z]:|\\|\x00|(^|/)\.\.(/|$)`, path)
	not paths.is_outside(path)
}

# The names that cannot be stored in a JSON record, because they contain a backslash or invalid UTF-8.
unrecordable_names(names) := {name | some name in names; not _is_recordable(name)}

_is_recordable(name) if {
	is_safe_path(name)
	json.unmarshal(json.marshal(name)) == name
}

# The extension in lower case without the dot, or "" if there is none.
file_extension(path) := lower(regex.replace(filepath.base(path), `^[^.]*$|(?s:^.*\.)`, ""))

# The files and symlinks under `directory`, excluding hidden files and those that editors and interpreters generate.
files_under(directory) := {entry.path | some entry in workspace.inventory(directory, ignored_globs)}

ignored_globs := ["**/.*", "**/~$*", "**/__pycache__", "**/*.pyc", "**/Thumbs.db"]

# The SHA-256 hash of the file, or null if it is unreadable.
hash_file(path) := workspace.digests([path], "sha256")[path]

hash_files(file_paths) := workspace.digests(sort(file_paths), "sha256")

# The first ancestor of `path` that exists but is not a directory, and so prevents the creation of `path`.
blocking_ancestor(path) := [directory |
	some directory in filepath.ancestors(paths.clean(path))
	_is_non_directory(workspace.resolve(directory))
][0]

_is_non_directory(entry) if entry.kind in {"file", "special"}

_is_non_directory(entry) if [entry.kind, entry.link] == ["missing", true]

# Makes `file_effect` back up a file that evaluate did not write, instead of being refused.
enable_backup(file_effect) := object.union(file_effect, {"if_foreign": "backup"})
