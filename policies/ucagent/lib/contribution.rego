# METADATA
# description: What the project contributes to a run with the workflow input.item.
package ucagent.lib.contribution

import data.ucagent.lib.assets
import data.ucagent.lib.capabilities
import data.ucagent.lib.plugin
import data.ucagent.lib.project
import data.ucagent.lib.project_plan
import data.ucagent.lib.skills

summary := {
	"documents": project_plan.documents,
	"skills": {name | some name in project_plan.skill_names},
	"skill_files": [file | some root in skills.roots; some file in assets.collect_files(root)],
	"names": {"checker": {name | some name in capabilities.checker_names}, "tool": capabilities.tool_names},
	"import_roots": _import_roots,
	"owners": _owners,
	"template_dirs": [{"at": resource.at, "entry": resource.entry, "files": assets.collect_files(resource)} |
		some resource in assets.select_active("template_dir", input.item)
	],
	"unknown": _unknown_fields,
}

_owners := [owner | some owner in plugin.owners; owner.index in {null, input.item}]

# Roots outside the workspace are included.
_import_roots := [root.entry.real | some root in project.listed_roots] if {
	project.listed_roots
} else := [root | some root in project.roots]

# The fields that are not fully known statically.
_unknown_fields contains "descriptor" if not plugin.root_owner

_unknown_fields contains "root" if not plugin.root

_unknown_fields contains field if {
	some field in ["guide_doc_paths", "skill_paths"]
	not assets.is_complete(field, input.item)
}

_unknown_fields contains "template_dir" if {
	plugin.is_provided(plugin.workflows[input.item], "template_dir")
	assets.select_active("template_dir", input.item) == []
}

_unknown_fields contains "template_target" if {
	workflow := plugin.workflows[input.item]
	plugin.is_provided(workflow, "template_dir")
	workflow.fields.template_target.kind == "unknown"
}

_unknown_fields contains "runtime_config_keys" if {
	some owner in _owners
	not plugin.is_complete(owner, "runtime_config_keys")
}
