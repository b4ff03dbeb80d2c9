package ucagent.do.stage

import data.lib.effect
import data.lib.objects
import data.lib.paths
import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.destinations
import data.ucagent.lib.display_paths
import data.ucagent.lib.guide_plan
import data.ucagent.lib.runtime_config
import data.ucagent.lib.template_plan
import data.ucagent.lib.workspace_plan

answer := answers.build(_errors, {"written": [], "removed": []}) if {
	_errors != []
} else := answers.build([], {"written": sort(object.keys(_changes)), "removed": sort(_stale_files)})

failed if _errors != []

effects := array.concat(
	[object.union(effect.remove_path(active_plugins.resolve_path(name)), {"if_foreign": "backup"}) |
		some name in _stale_files
	],
	[object.union(content, {"path": active_plugins.resolve_path(name), "if_foreign": _select_foreign_mode(name)}) |
		# Unchanged files are included, so that the engine records them as staged.
		some name, content in _contents
	],
) if {
	_errors == []
}

# UCAgent regenerates the runtime configuration at each launch, so a different one is not an edit.
_select_foreign_mode(name) := "backup" if {
	name == runtime_config.path
} else := "backup" if {
	input.flags.overwrite
} else := "refuse"

_errors := workspace_plan.errors if {
	workspace_plan.errors != []
} else := array.flatten([
	runtime_config.errors,
	[_core_error | _core_error],
	destinations.check_paths(_written, _removed, {guide_plan.target_directory | guide_plan.is_enabled}),
	_template_errors,
	[answers.build_error("unreadable", concat(" ", [display_paths.format(path), "cannot be read"])) |
		some path, null in _source_digests
	],
])

_core_error := answers.build_error("core-required", $"the core's {first} is to be copied, so give --core") if {
	first := min({name | some name, copy in guide_plan.copies; copy.source == null})
}

# Each file's effect without its path, keyed by workspace-relative path. Generated files take precedence over copies.
_contents := objects.merge_shallow(_copies, _generated)

_generated := objects.merge_shallow(_templates, {runtime_config.path: {
	"op": "write",
	"text": concat("", [json.marshal_with_options(runtime_config.value, {"indent": "  "}), "\n"]),
}})

_copies := {name: {"op": "copy", "from": source} |
	some name, source in object.union(_documents, workspace_plan.skill_files)
}

_documents := {filepath.join(guide_plan.target_directory, name): copy.source | some name, copy in guide_plan.copies}

_written := object.keys(_contents)

_removed := {filepath.join(guide_plan.target_directory, name) | some name in guide_plan.removals} - _written

_stale_files contains name if {
	some name in _removed
	paths.is_file(active_plugins.resolve_path(name))
}

_changes := {name: content |
	some name, content in _contents
	_current_digests[active_plugins.resolve_path(name)] != _compute_digest(content)
}

_current_digests := workspace.digests([active_plugins.resolve_path(name) | some name in _written], "sha256")

_source_digests := workspace.digests([content.from | some content in _contents; is_string(content.from)], "sha256")

_compute_digest(content) := _source_digests[content.from] if content.op == "copy"

_compute_digest(content) := crypto.sha256(content.text) if content.op == "write"

_is_rendering_enabled if {
	template_plan.is_enabled
	not input.flags.no_templates
	not _is_target_preserved
}

# A dangling or escaping symlink at the target is reported by destinations.check_paths.
_is_target_preserved if {
	not input.flags.overwrite
	paths.is_present(active_plugins.resolve_path(template_plan.target))
}

_rendered := [object.union(_render_template(file.source), file) |
	_is_rendering_enabled
	some file in template_plan.files
]

_rendered_by_name := grouping.by_key([[file.name, file] | some file in _rendered])

_templates := {name: object.filter(min(files), {"op", "from", "text"}) |
	some name, files in _rendered_by_name
	_is_in_target(name)
}

_render_template(source) := object.union(jinja.render(content, template_plan.variables), {"op": "write"}) if {
	content := workspace.read_with(source, {"format": "text", "encoding": "utf-8", "optional": true}).value
	not contains(content, "\u0000")
} else := {"op": "copy", "from": source}

_is_in_target(name) if startswith(name, concat("", [template_plan.target, "/"]))

_template_errors := template_plan.override_errors if {
	template_plan.override_errors != []
} else := [_check_template(file) | some file in _rendered]

_check_template(file) := answers.build_error("template-unsupported", message) if {
	file.error
	message := $"{display_paths.format(file.source)}: {file.error}"
} else := answers.build_error("destination", message) if {
	not _is_in_target(file.name)
	message := $"{display_paths.format(file.source)} would be {file.name}, outside its target"
} else := answers.build_error("destination", $"several templates would be {file.name}") if {
	count(object.get(_rendered_by_name, file.name, [])) > 1
}
