# METADATA
# description: >-
#   The project's descriptor, constant-folded from the source of its provider. A folded value has a kind, and the path,
#   line and column of its expression. An owner is the plugin or one of its workflows, as {index, value, fields}.
package ucagent.lib.plugin

import data.library.ucagent.descriptors
import data.ucagent.lib.classes
import data.ucagent.lib.project

provider := python.fold(project.roots, project.entry.target)

descriptor := python.call(project.roots, provider) if {
	provider.kind == "reference"
} else := provider

# Returns the name of the core descriptor class that value is a call of.
resolve_class(value) := name if {
	value.kind == "call"
	not value.partial
	some module in descriptors.modules
	name := trim_prefix(value.callee.name, concat("", [module, "."]))
	name != value.callee.name
	descriptors.classes[name]
}

# Returns the positional and keyword arguments of a constructor call, by field. A value defined outside the import roots
# is unknown, except for a checker, which is named by its import.
bind_arguments(value) := {field: _normalize_argument(field, argument) | some field, argument in provided} if {
	names := descriptors.classes[resolve_class(value)].fields
	by_position := {names[i]: argument | some i, argument in value.args; not value.keywords[names[i]]}
	provided := object.union(by_position, value.keywords)
}

is_known(value) if value.kind in {"constant", "sequence", "mapping", "path"}

is_known(value) if value.definition

is_known(value) if resolve_class(value)

# An instance of a class that the plugin defines is known only if it cannot be a core class or a Path.
is_known(value) if classes.has_no_ancestor(value.callee, "ucagent.")

# A discovered subject caches the owners, so that each view does not recompute them.
owners := input.subject.analysis.owners if {
	"analysis" in object.keys(input.subject)
} else := array.concat([first], rest) if {
	resolve_class(descriptor) == "Plugin"
	first := _build_owner(null, descriptor)
	rest := [_build_owner(i, value) |
		some i, value in extract_items(first, "workflows")
		resolve_class(value) == "PluginWorkflow"
	]
}

root_owner := owners[0]

workflows[owner.index] := owner if some owner in array.slice(owners, 1, count(owners))

# Returns the value of field if it is a string constant.
extract_string(owner, field) := owner.fields[field].value if {
	owner.fields[field].kind == "constant"
	is_string(owner.fields[field].value)
}

# True if field is present and is not None.
is_provided(owner, field) if object.get(owner.fields[field], "value", true) != null

# Returns the items of a tuple field. Some may be unknown.
default extract_items(_, _) := []

extract_items(owner, field) := owner.fields[field].items if owner.fields[field].kind == "sequence"

# True if extract_items returns every item of field, and none is unknown.
is_complete(owner, field) if not owner.fields[field]

is_complete(owner, field) if {
	owner.fields[field].kind == "sequence"
	every item in owner.fields[field].items {
		item.kind != "unknown"
	}
}

has_all_workflows if {
	is_complete(root_owner, "workflows")
	count(workflows) == count(extract_items(root_owner, "workflows"))
}

id := declared if {
	declared := project.id
} else := extract_string(root_owner, "name")

# The resolved workspace entry of Plugin.root.
root_entry := workspace.resolve(resolve_path(root_owner.fields.root, project.directory))

root := input.subject.analysis.root if {
	"analysis" in object.keys(input.subject)
} else := root_entry.real if {
	root_entry.kind == "folder"
	project.is_inside(root_entry)
}

# Resolves a Path or a string against directory. ".." segments are kept, so that symlinks are followed first.
resolve_path(value, directory) := value.value if {
	value.kind == "path"
	not value.relative
} else := value.value if {
	value.kind in {"path", "constant"}
	is_string(value.value)
	startswith(value.value, "/")
} else := concat("/", [directory, value.value]) if {
	value.kind in {"path", "constant"}
	is_string(value.value)
}

_build_owner(index, value) := {"index": index, "value": value, "fields": bind_arguments(value)}

_normalize_argument(field, value) := object.union(value, {"items": [_normalize_item(field, item) |
	some item in value.items
]}) if {
	value.kind == "sequence"
} else := _build_unknown(value) if {
	value.kind == "mapping"
	field in descriptors.sequences
} else := _normalize_item("", value)

_normalize_item(field, value) := value if {
	is_known(value)
} else := value if {
	field == "checkers"
	_is_class_or_instance(value)
} else := _build_unknown(value)

_is_class_or_instance(value) if value.kind == "reference"

_is_class_or_instance(value) if value.callee.definition

_build_unknown(value) := object.union(
	object.filter(value, ["path", "line", "column", "unreadable"]),
	{"kind": "unknown"},
)
