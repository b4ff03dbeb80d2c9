package workflow.do.init

import data.lib.effect
import data.lib.objects
import data.workflow.lib.access
import data.workflow.lib.commands
import data.workflow.lib.components
import data.workflow.lib.directories
import data.workflow.lib.layout
import data.workflow.lib.metadata
import data.workflow.lib.refusals
import data.workflow.lib.stage_table

refusal := refusals.build_with_command("manifest-exists", $"{path} exists already", commands.next) if {
	path := [path | some path in [directories.manifest_name, _manifest_path]; directories.has_entry(path)][0]
} else := refusals.build("no-base", $"this repository overrides a base, and {layout.default_base} does not exist") if {
	layout.kind == "child"
	not layout.base
}

answer := {
	"ok": true,
	"path": _manifest_path,
	"command": commands.next,
	"deliverables": [{"path": _manifest_path, "schema": "workflow.manifest", "command": commands.check}],
}

effects := [effect.write_text(_manifest_path, concat("\n", _manifest_lines))]

# A directory that has only a state file becomes the base.
default _base := "."

_base := layout.base

_manifest_path := filepath.join(_base, directories.manifest_name)

_manifest_lines := array.flatten([
	[$"# {_draft.advice} \"evaluate schema workflow.manifest\" lists the keys.", "schema: 1"],
	[$"name: {_format_scalar(filepath.base(filepath.join(input.root, _base)))}"],
	array.slice([line | some name in _workflow_skills; line := $"workflow_skill: {_format_scalar(name)}"], 0, 1),
	_format_section("components", _components),
	_format_section("roles", objects.merge_shallow(_agents, _stage_roles)),
	_format_section("artifacts", _draft.artifacts),
	["stages:"],
	[$"  - {_format_mapping(stage)}" | some stage in _draft.stages],
	[""],
])

_draft := {
	"advice": "Drafted from the skill's table. Correct the paths, write categories and inputs, and add checks.",
	"artifacts": stage_table.build_artifacts(rows),
	"stages": stage_table.build_stages(rows),
} if {
	rows := stage_table.parse_rows(text.read(_skills[_workflow_skills[0]], {"optional": true}).text)
} else := {
	"advice": "Replace the example stages with your own.",
	"artifacts": {"design": {"path": ".cannbot/design.md"}},
	"stages": [
		{"id": "1", "role": _first_stage_role, "outputs": ["design"], "criteria": "The design answers the request."},
		{
			"id": "CP1", "role": "user", "accepts": ["1"], "inputs": ["design"],
			"criteria": "The user agrees.", "max_rounds": 3,
		},
	],
}

_skills := components.find_skills(_base)

_workflow_skills := [name | some name, _ in _skills; endswith(name, "-workflow")]

_components[name] := object.union({"kind": components.default_kind(name)}, _read_contract(file)) if {
	some name, file in _skills
}

_read_contract(file) := {key: names |
	some key in ["inputs", "outputs"]
	names := metadata.parse_names(metadata.read_front_matter(file).value.metadata[key])
	schema.check("workflow.#Names", names, []) == []
}

_agents[role] := object.get(access.default_roles, role, {"write": []}) if {
	some role in object.union(components.find_agents(_base), components.host_agents)
}

# The example's first stage writes nothing outside .cannbot/, so its role must have no category.
default _first_stage_role := "author"

_first_stage_role := "architect" if {
	_agents.architect
} else := name if {
	name := min({role | some role, permissions in _agents; permissions.write == []; role != "user"})
}

# The draft's outputs are all in .cannbot/, so the roles of its stages need no category.
_stage_roles[stage.role] := {"write": []} if {
	some stage in _draft.stages
	_agents[stage.role]
}

_stage_roles[stage.role] := {"external": true} if {
	some stage in _draft.stages
	not _agents[stage.role]
}

_format_section(_, members) := [] if count(members) == 0

_format_section(key, members) := array.concat([$"{key}:"], lines) if {
	lines := [line | some name, fields in members; line := $"  {_format_scalar(name)}: {_format_mapping(fields)}"]
	lines != []
}

_format_mapping(fields) := $"\{{concat(", ", pairs)}}" if {
	keys := [
		"id", "role", "kind", "accepts", "inputs", "outputs", "max_rounds", "criteria",
		"write", "exts", "external", "path",
	]
	pairs := [concat(": ", [key, _format_value(fields[key])]) | some key in keys]
}

_format_value(value) := $"[{concat(", ", [_format_scalar(item) | some item in value])}]" if {
	is_array(value)
} else := _format_scalar(value)

# A string is left unquoted only if YAML always parses it as that string.
_format_scalar(value) := value if {
	is_string(value)
	regex.match(`^\.?[A-Za-z][\w./-]*$`, value)
	not lower(value) in {"true", "false", "null", ".inf", ".nan"}
} else := json.marshal(value)
