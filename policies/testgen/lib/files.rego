# METADATA
# description: File access for a run. Paths are relative to the run's root, which for a command is the workspace root.
package testgen.lib.files

generated_dir := "test/generated_unit"

default_baseline_path := $"{generated_dir}/test_cases.json"

default_process_path := $"{generated_dir}/generate_process.json"

root := object.get(input, ["subject", "path"], ".")

# Converts a path relative to the run's root to one relative to the workspace.
workspace_path(path) := filepath.join(root, path)

clean_path(path) := workspace.resolve(path).path if {
	startswith(path, "/")
} else := filepath.join(".", path)

exists(path) if workspace.resolve(workspace_path(path)).kind != "missing"

# The first of STEM, STEM-2, STEM-3 and so on, with `extension`, that does not exist.
unused_path(stem, extension) := $"{stem}{extension}" if {
	not exists($"{stem}{extension}")
} else := [path |
	numbered := workspace.find(workspace_path(filepath.dir(stem)), $"{filepath.base(stem)}-*")
	some suffix in numbers.range(2, 2 + count(numbered))
	path := $"{stem}-{suffix}{extension}"
	not exists(path)
][0]

# It is undefined if `path` does not exist.
read_document(path, format) := workspace.read_with(workspace_path(path), {"format": format}) if exists(path)

# Decoding is lossy, since a Python file may declare any encoding and no rule depends on it.
read_python(path) := workspace.read_with(workspace_path(path), {"format": "python", "encoding": "lossy"}) if {
	exists(path)
}

read_text(path) := workspace.read_with(workspace_path(path), options).value if {
	options := {"format": "text", "encoding": "lossy", "optional": true}
}

split_lines(file_text) := split(trim_suffix(file_text, "\n"), "\n")

is_blank(path) if trim_space(read_text(path)) == ""

# `doc` if its value matches the CUE `definition`, and otherwise undefined.
valid_document(doc, definition) := doc if schema.check(definition, doc.value, []) == []

# The path that a write to `path` would change, with symlinks resolved. It is undefined outside the workspace.
resolve_path(path) := object.get(entry, "target", entry.real) if {
	entry := workspace.resolve(_join_without_cleaning(path))
	entry.kind != "outside"
}

# `path` resolves to a descendant of test/ or .test/. A run may write nowhere else.
is_in_test_dirs(path) if {
	real_path := resolve_path(path)
	some test_dir in [workspace_path("test"), workspace_path(".test")]
	startswith(real_path, $"{test_dir}/")
}

# The keys of `expected_md5s` whose files match neither as raw bytes nor as text with LF line endings.
drifted_paths(expected_md5s) := {path |
	some path in mismatched
	text_md5s[workspace_path(path)] != expected_md5s[path]
} if {
	actual_md5s := compute_md5s(object.keys(expected_md5s))
	mismatched := {path | some path, md5 in expected_md5s; actual_md5s[path] != md5}
	text_md5s := workspace.digests([workspace_path(path) | some path in mismatched], "md5-text")
}

# Maps each path to its md5, or to null if the file cannot be read.
compute_md5s(paths) := {path: digests[workspace_path(path)] | some path in paths} if {
	digests := workspace.digests([workspace_path(path) | some path in paths], "md5")
}

# filepath.join would remove a ".." before the preceding symlink is resolved.
_join_without_cleaning(path) := path if {
	startswith(path, "/")
} else := $"{root}/{path}"
