# METADATA
# description: File tests, which follow symlinks, and lexical operations on paths, which read nothing.
package lib.paths

is_file(path) if workspace.resolve(path).kind == "file"

is_directory(path) if workspace.resolve(path).kind == "folder"

# Nothing is at `path`, or it is a dangling symlink. A path outside the workspace is not missing.
is_missing(path) if workspace.resolve(path).kind == "missing"

# `path` resolves to a location outside the workspace.
is_outside(path) if workspace.resolve(path).kind == "outside"

# `path` resolves to a file, a directory or a special file in the workspace.
is_present(path) if workspace.resolve(path).kind in {"file", "folder", "special"}

# The relative `path` without redundant ".", ".." and "/".
clean(path) := filepath.join(".", path)

# `path` is one of `directories`, or a descendant of one. All the paths must be clean.
is_under(path, directories) if {
	some ancestor in array.concat([path], filepath.ancestors(path))
	ancestor in directories
}
