# Rules for the checkers, documents and skills that a workflow's stages reference.
package ucagent.workflow

import data.lib.finding
import data.lib.paths
import data.library.ucagent.core
import data.ucagent.lib.assets
import data.ucagent.lib.capabilities
import data.ucagent.lib.plugin
import data.ucagent.lib.project
import data.ucagent.lib.project_plan
import data.ucagent.lib.settings
import data.ucagent.lib.stages

# METADATA
# title: A workflow's checkers are declared
# description: >-
#   A `clss` without a dot is neither in any plugin's `checkers` nor a core checker. Defining the class is not enough.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Correct the name, or add the class to the plugin's checkers.
findings["checker-unknown"] contains result if {
	not _has_external_checker_sources
	not input.facts[["incomplete", "checkers"]]
	some result in _undeclared_checker_findings
}

# METADATA
# title: An external checker is declared
# description: >-
#   In a standalone configuration, or in a plugin that depends on another, a `clss` without a dot is declared neither in
#   this workspace nor by the core.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: Correct the name, or make sure that the plugin which declares it is active.
findings["checker-foreign"] contains result if {
	_has_external_checker_sources
	not _has_unknown_checkers
	some result in _undeclared_checker_findings
}

# METADATA
# title: A dotted checker exists
# description: A dotted `clss` starts with one of the plugin's own packages, and its module or class does not exist.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Correct the path, as package.module.Class.
findings["checker-path"] contains finding.at(settings.final, pointer, message) if {
	some pointer, name in _known_classes
	[[_, module, top_package, class]] := regex.find_all_string_submatch_n(`^(([^.]+)(?:\..*)?)\.([^.]*)$`, name, 1)
	python.fold([project.roots[0]], concat("", [top_package, ":"])).kind == "reference"
	class != ""
	folded := python.fold(project.roots, concat(":", [module, class]))
	folded.kind == "missing"
	message := $"the {folded.what} of {text.show(name)} does not exist"
}

# METADATA
# title: A referenced guide document is copied
# description: >-
#   A reference under `guide_doc.path` names a document that neither the core nor the plugin copies there. UCAgent would
#   drop the reference and only log it.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Correct the name, supply the document, or retain it in the copy policy.
findings["reference-missing"] contains finding.at(settings.final, pointer, message) if {
	input.item != null
	project_plan.is_complete
	prefix := concat("", [paths.clean(project_plan.guide_path), "/"])
	some stage_pointer, stage in stages.by_pointer
	some [relative_pointer, reference] in _extract_references(stage)
	not settings.has_placeholder(reference)
	not regex.match(`[*?\[]`, reference)
	path := paths.clean(reference)
	startswith(path, prefix)
	not _is_available(trim_prefix(path, prefix))
	not settings.is_partial

	# regal ignore:non-loop-expression
	not assets.has_escaping_link("guide_doc_paths", input.item)
	pointer := array.concat(stage_pointer, relative_pointer)
	message := $"{text.show(reference)} is not among the documents that are copied"
}

# METADATA
# title: A line-map stage refers to the guide and to the contract
# description: >-
#   A stage with one of the core's line-map checkers must list, in its own `reference_files`, the line-map guide and
#   the checker's `func_check_file`.
# custom:
#   strength: MUST
#   source: ucagent-plugin-guide
#   fix: Add the file to the stage's reference_files.
findings["line-map-reference"] contains finding.at(settings.final, pointer, message) if {
	some [pointer, stage, checker] in _line_map_stages
	required := array.concat(
		[filepath.join(directory, core.line_map_guide) |
			directory := settings.final.value.guide_doc.path
			is_string(directory)
		],
		[checker.args.func_check_file | is_string(checker.args.func_check_file)],
	)
	missing := [text.show(file) | some file in required; not _has_possible_reference(stage, file)]
	missing != []
	message := $"the stage's reference_files lack {concat(" and ", missing)}"
}

# METADATA
# title: A line-map stage shows the range format
# description: >-
#   The stage's `task` has neither `start-end` nor an example such as `10-10`, so the model may write a bare line
#   number.
# custom:
#   strength: SHOULD
#   source: ucagent-plugin-guide
#   fix: State in the task that a single line is written as 10-10.
findings["line-map-hint"] contains finding.at(settings.final, task, "the task does not show how to write a range") if {
	some [pointer, stage, _] in _line_map_stages
	not regex.match(`start-end|\d-\d`, json.marshal(object.get(stage, "task", "")))
	task := array.concat(array.slice(pointer, 0, count(pointer) - 3), ["task"])
}

# METADATA
# title: A stage's own skills exist
# description: >-
#   A `skill_list` item starts with `ext/` and the plugin's own ID, and names no skill that is active with the
#   workflow.
# custom:
#   strength: MUST
#   source: ucagent-core
#   fix: Name the skill as ext/ID/DIRECTORY, or declare its root in skill_paths.
findings["skill-unknown"] contains finding.at(settings.final, array.concat(pointer, ["skill_list", i]), message) if {
	some pointer, stage in stages.by_pointer
	is_array(stage.skill_list)
	some i, name in stage.skill_list
	is_string(name)
	startswith(name, concat("/", ["ext", plugin.id, ""]))
	not settings.has_placeholder(name)
	{trim_right(name, "/")} - project_plan.skill_names != set()

	# regal ignore:non-loop-expression
	not assets.has_escaping_link("skill_paths", input.item)
	message := $"{text.show(name)} is no skill of this plugin"
}

# METADATA
# title: A command-line backend is configured
# description: >-
#   The configuration selects a command-line backend without settings for it, so that backend's own shell and file tools
#   stay enabled.
# custom:
#   strength: HEURISTIC
#   source: ucagent-plugin-guide
#   fix: Restrict the backend's tools under backend.NAME.
findings["backend-shell"] contains finding.at(settings.final, ["backend", "key_name"], message) if {
	name := settings.final.value.backend.key_name
	name in core.command_line_backends
	object.get(settings.final.value.backend, name, null) in {null, {}}
	not _has_backend_edit(name)
	message := $"the backend {name} is chosen, but nothing limits its shell"
}

_known_classes[pointer] := name if {
	some pointer, name in stages.classes
	is_string(name)
	not settings.has_placeholder(name)
}

_undeclared_checker_findings contains finding.at(settings.final, pointer, message) if {
	some pointer, name in _known_classes
	trim_space(name) != ""
	not contains(name, ".")
	not name in _core_checker_names
	not input.facts[["checker", name]]
	message := $"no plugin here declares the checker {text.show(name)}{_format_suggestion(name)}"
}

_core_checker_names := array.concat(core.core_checkers, core.moved_checkers)

_format_suggestion(name) := $"; {nearest} is close" if {
	nearest := text.nearest(name, array.concat(capabilities.checker_names, _core_checker_names))
	nearest != ""
} else := ""

_has_external_checker_sources if settings.is_standalone

_has_external_checker_sources if {
	some dependency in project.metadata.dependencies
	is_string(dependency)
	regex.match(`(?i)^\s*ucagent[-_.]+[a-z0-9]`, dependency)
}

_has_unknown_checkers if project.directory in input.facts[["incomplete", "checkers"]]

# A workflow counts as standalone when its project's manifest or provider cannot be read.
_has_unknown_checkers if {
	settings.is_standalone
	paths.is_under(input.subject.path, input.facts[["incomplete", "checkers"]])
}

# Returns the reference_files of stage, as [pointer relative to the stage, path].
_extract_references(stage) := [[["reference_files"], stage.reference_files]] if {
	is_string(stage.reference_files)
} else := [[["reference_files", i], reference] | some i, reference in stage.reference_files; is_string(reference)]

_available_documents := project_plan.copied if {
	is_set(project_plan.copied)
} else := project_plan.supplied | {name | some name in core.core_guide_docs}

_is_available(name) if {
	name in _available_documents
} else if {
	some file in _available_documents
	filepath.within(file, name)
}

_line_map_stages contains [pointer, stage, checker] if {
	some pointer, name in _known_classes
	regex.replace(name, `^.*\.`, "") in core.line_map_checkers
	stage := stages.by_pointer[array.slice(pointer, 0, count(pointer) - 3)]
	checker := stage.checker[pointer[count(pointer) - 2]]
}

_has_possible_reference(stage, file) if {
	some [_, reference] in _extract_references(stage)
	_is_possible_match(paths.clean(reference), paths.clean(file))
}

_is_possible_match(reference, file) if reference == file

# A placeholder may expand to any text.
_is_possible_match(reference, file) if {
	pattern := regex.replace(regex.replace(reference, `\{[^{}]*\}`, "**"), `[{}\[\]\\]`, "?")
	pattern != file
	some variant in {pattern, replace(pattern, "**/", "")}
	glob.match(variant, ["/"], file)
}

_is_possible_match(_, file) if settings.has_placeholder(file)

_has_backend_edit(name) if {
	some event in settings.events["edit-failed"]
	contains(event.key, name)
}
