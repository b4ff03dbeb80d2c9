# METADATA
# description: Compares the current manifest with `old`, an earlier one that manifests.apply_defaults returned.
package workflow.lib.changes

import data.workflow.lib.components
import data.workflow.lib.directories
import data.workflow.lib.layout
import data.workflow.lib.model

# Each change is {change, description, pointer}, where `pointer` is a location in the current manifest.
breaking_changes(old) := union({
	_component_changes(old), _contract_changes(old), _removed_roles(old),
	_removed_stages(old), _stage_artifact_changes(old), _artifact_changes(old),
})

added_names(old) := sort(_qualified_names(model.value) - _qualified_names(old))

# Maps each invalid field of `migration` to a description of the problem.
migration_problems(migration) := {key: problem |
	some key in ["guide", "notice"]
	problem := _field_problem(migration, key)
}

_field_problem(migration, key) := $"it has no {key}" if {
	trim_space(object.get(migration, key, "")) == ""
} else := $"its guide {problem}" if {
	key == "guide"
	problem := directories.describe_mismatch(layout.base_path(migration.guide), "file")
}

_qualified_names(manifest) := {concat(".", [section, name]) |
	some section in ["components", "roles", "artifacts"]
	some name, _ in manifest[section]
} | {concat(".", ["stages", stage.id]) | some stage in manifest.stages}

_build_change(id, description, pointer) := {"change": concat(".", id), "description": description, "pointer": pointer}

_component_changes(old) := {_build_change(["components", name], description, pointer) |
	some name, component in old.components
	component.kind == "virtual"
	[description, pointer] := {
		"gone": ["the virtual component is gone", ["previous"]],
		"final": ["the virtual component is now final", ["components", name]],
	}[object.get(components.kinds, name, "gone")]
}

_contract_changes(old) := {_build_change(["components", name, key], description, ["components", name, key]) |
	some name, component in old.components
	component.kind == "virtual"
	components.kinds[name] == "virtual"
	some key in ["inputs", "outputs"]
	current := object.get(model.value.components, [name, key], [])
	current != component[key]
	description := $"[{concat(", ", component[key])}] became [{concat(", ", current)}]"
}

_removed_roles(old) := {_build_change(["roles", name], "the role is gone", ["previous"]) |
	some name, _ in old.roles
	not model.roles[name]
}

_removed_stages(old) := {_build_change(["stages", stage.id], "the stage is gone", ["previous"]) |
	some stage in old.stages
	not model.stage_index[stage.id]
}

_stage_artifact_changes(old) := {_build_change(["stages", stage.id, key], description, ["stages", i, key]) |
	some stage in old.stages
	i := model.stage_index[stage.id]
	some key in ["inputs", "outputs"]
	removed := [name | some name in stage[key]; not name in model.stages[i][key]]
	removed != []
	description := $"the list has lost {concat(", ", removed)}"
}

_artifact_changes(old) := {change | some name, artifact in old.artifacts; change := _artifact_change(name, artifact)}

_artifact_change(name, previous) := _build_change(["artifacts", name], "the artifact is gone", ["previous"]) if {
	not model.artifacts[name]
} else := _build_change(["artifacts", name], description, ["artifacts", name, "path"]) if {
	current := model.artifacts[name]
	[previous.clean_path, previous.is_directory] != [current.clean_path, current.is_directory]
	description := $"{previous.path} became {current.path}"
}
