# METADATA
# description: The resources (files and directories) that a plugin declares. Empty if the plugin's root is unknown.
package ucagent.lib.assets

import data.lib.paths
import data.library.ucagent.descriptors
import data.ucagent.lib.plugin
import data.ucagent.lib.settings

# The resources in declaration order, as {owner, field, at, entry, state}. owner is a workflow index, or null for the
# plugin. state is "valid", "missing" or "escapes".
declared := input.subject.analysis.resources if {
	is_object(input.subject.analysis)
} else := [{"owner": owner.index, "field": field, "at": value, "entry": entry, "state": _classify_entry(entry, kinds)} |
	some owner in plugin.owners
	some field, kinds in descriptors.resources
	some value in _extract_values(owner, field)
	entry := workspace.resolve(plugin.resolve_path(value, plugin.root))
]

valid := [resource | some resource in declared; resource.state == "valid"]

# Returns the valid resources of field that are active with the workflow index (null for none), without duplicates.
select_active(field, workflow) := [resource |
	some i, resource in candidates
	every earlier in array.slice(candidates, 0, i) {
		earlier.entry.real != resource.entry.real
	}
] if {
	candidates := [resource | some resource in valid; resource.field == field; resource.owner in {null, workflow}]
}

# True if select_active(field, workflow) omits no declared item.
is_complete(field, workflow) if {
	plugin.root
	owners := [owner | some owner in plugin.owners; owner.index in {null, workflow}]
	every owner in owners {
		plugin.is_complete(owner, field)
	}
	count([1 | some owner in owners; some _ in plugin.extract_items(owner, field)]) == count([1 |
		some resource in valid
		resource.field == field
		resource.owner in {null, workflow}
	])
}

# Returns the files of resource as {name, path}. name is relative to a directory resource, and is the base name of a
# file resource.
collect_files(resource) := [{"name": filepath.base(resource.entry.path), "path": resource.entry.real}] if {
	resource.entry.kind == "file"
}

collect_files(resource) := [{"name": trim_prefix(entry.path, prefix), "path": entry.path} |
	some entry in _collect_entries(resource.entry.real)
	entry.kind == "file"
	is_inside_root(entry)
] if {
	resource.entry.kind == "folder"
	prefix := concat("", [resource.entry.real, "/"])
}

# Returns the symlinks under a directory resource that resolve outside the plugin's root.
find_escaping_links(resource) := [entry |
	some entry in _collect_entries(resource.entry.real)
	not is_inside_root(entry)
]

# An escaping symlink is not followed, so its content is unknown. This walks the directories, so evaluate it last.
has_escaping_link(field, workflow) if {
	some resource in select_active(field, workflow)
	resource.entry.kind == "folder"
	find_escaping_links(resource) != []
}

is_inside_root(entry) if {
	entry.kind != "outside"
	filepath.within(object.get(entry, "target", entry.real), plugin.root)
}

# Each workflow's config_file, by the workflow's index.
config_files[resource.owner] := resource.entry.real if {
	some resource in valid
	resource.field == "config_file"
}

# Every file in the include chain of any workflow.
chain_files contains file.path if {
	some path in config_files
	some file in settings.merge_file(path).files
}

# Returns the files in the include chain of config_file that are outside the plugin's root.
find_external_includes(config_file) := {path |
	some path in (merged_paths | outside_paths)
	not is_inside_root(workspace.resolve(path))
} if {
	merged := settings.merge_file(config_file)
	merged_paths := {file.path | some file in merged.files}
	outside_paths := {path |
		some event in merged.events
		event.kind == "include-not-found"
		path := filepath.join(filepath.dir(event.path), event.name)
		paths.is_outside(path)
	}
}

# The files of every resource and include chain, including Python files.
all_files := {file.path | some resource in valid; some file in collect_files(resource)} | {path |
	some path in chain_files
	is_inside_root(workspace.resolve(path))
}

_extract_values(owner, field) := [owner.fields[field]] if {
	field in {"config_file", "template_dir"}
} else := plugin.extract_items(owner, field)

_classify_entry(entry, kinds) := "escapes" if {
	not is_inside_root(entry)
} else := "valid" if {
	entry.kind in kinds
} else := "missing"

_collect_entries(directory) := [workspace.resolve(file.path) |
	some file in workspace.inventory(directory, ["**/__pycache__"])
]
