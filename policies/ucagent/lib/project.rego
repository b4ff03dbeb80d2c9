# METADATA
# description: The plugin project in the subject's directory. Each value is undefined if it is absent or malformed.
package ucagent.lib.project

directory := input.subject.path if input.subject.kind == "project"

resolve_path(name) := filepath.join(directory, name)

manifest_path := resolve_path("ucagent-plugin.toml")

pyproject_path := resolve_path("pyproject.toml")

# A dangling symlink counts as present, and is reported as unreadable.
has_file(name) if {
	resolved := workspace.resolve(resolve_path(name))
	[resolved.kind, resolved.link] != ["missing", false]
}

manifest := workspace.read_with(manifest_path, {"encoding": "utf-8"}) if has_file("ucagent-plugin.toml")

pyproject := workspace.read_with(pyproject_path, {"encoding": "utf-8"}) if has_file("pyproject.toml")

# The path of a finding about the whole project.
anchor_path := manifest_path if {
	has_file("ucagent-plugin.toml")
} else := pyproject_path

violations := schema.check("ucagent.#Manifest", manifest.value, [])

# The manifest fields that satisfy the schema.
manifest_fields := object.remove(manifest.value, {violation.pointer[0] | some violation in violations})

id := manifest_fields.name

# The [project] table of pyproject.toml.
metadata := pyproject.value.project if is_object(pyproject.value.project)

is_dynamic(field) if field in metadata.dynamic

entry_points_pointer := ["project", "entry-points", "ucagent.plugins"]

entry_points := group if {
	group := metadata["entry-points"]["ucagent.plugins"]
	is_object(group)
}

# Each python_path item, as {pointer, raw_path, entry}.
listed_roots := [_build_root(["python_path"], manifest_fields.python_path)] if is_string(manifest_fields.python_path)

listed_roots := [_build_root(["python_path", i], raw_path) | some i, raw_path in manifest_fields.python_path] if {
	is_array(manifest_fields.python_path)
}

is_inside(resolved) if {
	resolved.kind != "outside"
	filepath.within(resolved.real, workspace.resolve(directory).real)
}

# The import roots that are directories. Without a manifest, they are those that setuptools would use.
roots := [root.entry.real | some root in listed_roots; root.entry.kind == "folder"] if {
	listed_roots[0].entry.kind == "folder"
	is_inside(listed_roots[0].entry)
}

roots := [resolved.real |
	some name in _default_roots
	resolved := workspace.resolve(resolve_path(name))
	resolved.kind == "folder"
] if {
	not has_file("ucagent-plugin.toml")
	pyproject.id
}

# The provider as {target, location}, where target is "module:attribute".
entry := {"target": target, "location": document.place(manifest, ["entry"])} if target := manifest_fields.entry

entry := {"target": target, "location": location} if {
	not has_file("ucagent-plugin.toml")
	[_, _, target, location] := min([[position.line, position.column, raw_value, position] |
		some name, raw_value in entry_points
		is_string(raw_value)
		position := document.place(pyproject, array.concat(entry_points_pointer, [name]))
	])
}

_build_root(pointer, raw_path) := {
	"pointer": pointer,
	"raw_path": raw_path,
	"entry": workspace.resolve(resolve_path(raw_path)),
}

default _default_roots := ["src", "."]

_default_roots := [name | some name in where; is_string(name)] if {
	where := pyproject.value.tool.setuptools.packages.find.where
	is_array(where)
} else := [package_directory] if {
	package_directory := pyproject.value.tool.setuptools["package-dir"][""]
	is_string(package_directory)
}
