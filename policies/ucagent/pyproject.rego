package ucagent.pyproject

import data.lib.finding
import data.ucagent.lib.project

# METADATA
# title: A project has a pyproject.toml
# description: The manifest's directory has no `pyproject.toml`, so the plugin cannot be built or installed.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add a pyproject.toml with an entry point in the group ucagent.plugins.
findings.missing contains finding.in_file(project.anchor_path, "the plugin project has no pyproject.toml") if {
	not project.has_file("pyproject.toml")
}

# METADATA
# title: The plugin is an entry point
# description: >-
#   The group `ucagent.plugins` is absent or empty, and `project.dynamic` does not list `entry-points`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: 'Add ID = "module:attribute" under [project.entry-points."ucagent.plugins"].'
findings["entry-point-missing"] contains _build_finding([], "there is no entry point in the group ucagent.plugins") if {
	project.pyproject.id
	not _has_entry_points
	not project.is_dynamic("entry-points")
}

# METADATA
# scope: document
# title: The only entry point name is the plugin's ID
# description: >-
#   No key of the group is the manifest's `name`, or another key, such as a retired alias, has the same target.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Keep one entry point for the provider, named as in the manifest.
findings["entry-point-name"] contains _build_finding([min(_candidate_names)], message) if {
	_has_entry_points
	_ := project.id
	not _plugin_target
	message := $"no entry point is named {text.show(project.id)}"
}

findings["entry-point-name"] contains _build_finding([name], message) if {
	some name, target in _targets
	name != project.id
	target == _plugin_target
	message := $"{text.show(name)} is a second name for {project.id}"
}

# METADATA
# title: The entry point's target exists
# description: >-
#   The entry point's target differs from the manifest's `entry`, and its module or attribute does not exist.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Give the entry point the same target as the manifest's entry.
findings["entry-point-unresolved"] contains _build_finding([project.id], message) if {
	_entry_point_provider.kind == "missing"
	message := $"the {_entry_point_provider.what} of {text.show(_plugin_target)} does not exist"
}

# METADATA
# title: The entry point and the manifest name the same provider
# description: >-
#   The entry point resolves to a different definition than the manifest's `entry`, so an installed plugin differs from
#   a local one. A re-export of the same definition is valid.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Give the entry point the same target as the manifest's entry.
findings["entry-point-target"] contains _build_finding([project.id], message) if {
	manifest_provider := python.fold(project.roots, project.entry.target)
	{manifest_provider.kind, _entry_point_provider.kind} & {"missing", "unknown"} == set()
	_build_identity_key(manifest_provider) != _build_identity_key(_entry_point_provider)
	message := $"{text.show(_plugin_target)} is not the manifest's {text.show(project.entry.target)}"
}

_build_finding(relative_pointer, message) := finding.at(project.pyproject, pointer, message) if {
	pointer := array.concat(project.entry_points_pointer, relative_pointer)
}

_has_entry_points if project.entry_points != {}

# The target of each entry point, without whitespace and extras.
_targets[name] := regex.replace($"{raw_value}", `\s|\[.*`, "") if some name, raw_value in project.entry_points

_plugin_target := _targets[project.id]

_candidate_names := names if {
	names := {name | some name, target in _targets; target == project.entry.target}
	names != set()
} else := object.keys(_targets)

# A nested attribute cannot be resolved statically.
_entry_point_provider := python.fold(project.roots, _plugin_target) if {
	_plugin_target != project.entry.target
	regex.match(`^[^:]+:[^.:]+$`, _plugin_target)
} else := {"kind": "missing", "what": "attribute"} if {
	not contains(_plugin_target, ":")
	_plugin_target != project.entry.target
}

_build_identity_key(value) := value.name if {
	value.kind == "reference"
} else := [value.path, value.line, value.column]
