package ucagent.ask.copy_plan

import data.ucagent.lib.answers
import data.ucagent.lib.display_paths
import data.ucagent.lib.guide_plan
import data.ucagent.lib.template_plan
import data.ucagent.lib.workspace_plan

answer := answers.build(workspace_plan.errors, {}) if {
	workspace_plan.errors != []
} else := answers.build([], {"guide_doc": _documents, "skills": sort(workspace_plan.skills), "templates": _templates})

failed if not answer.ok

_documents[name] := {
	"action": "copy",
	"from": copy.from,
	"source": _format_source(copy.source),
	"state": guide_plan.compare_destination(name, copy.source),
} if {
	some name, copy in guide_plan.copies
}

_documents[name] := {"action": "remove"} if some name in guide_plan.removals

default _templates := null

_templates := {"target": template_plan.target, "files": sort({file.name | some file in template_plan.files})} if {
	template_plan.is_enabled
}

_format_source(null) := null

_format_source(source) := display_paths.format(source) if source != null
