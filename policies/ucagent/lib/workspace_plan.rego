# METADATA
# description: The errors that block the workspace plan, and the skills to copy.
package ucagent.lib.workspace_plan

import data.ucagent.lib.active_plugins
import data.ucagent.lib.answers
import data.ucagent.lib.guide_plan
import data.ucagent.lib.layers
import data.ucagent.lib.selection
import data.ucagent.lib.template_plan

# Each check assumes that the previous ones passed, so that one cause gives one error.
errors := selection.errors if {
	selection.errors != []
} else := layers.errors if {
	layers.errors != []
} else := _declaration_errors if {
	_declaration_errors != []
} else := _unresolved_errors if {
	_unresolved_errors != []
} else := array.flatten([
	answers.convert_findings(_run_gate("ucagent/skill")),
	guide_plan.errors,
	template_plan.errors,
	active_plugins.name_conflicts,
])

skills contains name if {
	_has_skills_enabled
	some summary in active_plugins.summaries
	some name in summary.skills
}

# The source of each skill file, by workspace-relative path. If two roots contain a file, the later takes precedence.
skill_files[name] := max(sources)[1] if some name, sources in _skill_sources

_skill_sources[concat("/", [".ucagent/skills/ext", summary.name, file.name])] contains [i, file.path] if {
	_has_skills_enabled
	some summary in active_plugins.summaries
	some i, file in summary.skill_files
}

_has_skills_enabled if not layers.final.value.skill.use_skill == false

_run_gate(gate_id) := [result |
	some summary in active_plugins.summaries
	some result in gate.findings([gate_id], summary.view)
]

_declaration_errors := answers.convert_findings(_run_gate("ucagent/resources"))

_unresolved_errors := active_plugins.build_unresolved_errors(array.flatten([
	["descriptor", "root", "guide_doc_paths"],
	["skill_paths" | _has_skills_enabled],
	["template_dir", "template_target"],
]))
