# METADATA
# description: Writes all the documents of S1, for every question, from the sections of one draft.
package mathmod.do.anchor

import data.lib.effect
import data.lib.finding
import data.lib.refusal as refusals
import data.mathmod.lib.current_task
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.plan
import data.mathmod.lib.project_files
import data.mathmod.lib.tasks

refusal := result if {
	result := current_task.not_running_refusal
} else := refusals.build("NOT_OWNER", $"{current_task.id} is not an ANALYST task") if {
	current_task.task.role != "ANALYST"
} else := refusals.build("CONCURRENT_ANCHOR", message) if {
	other_id := min(_other_anchor_ids)
	message := $"{other_id} is running too, and its part would be lost; use put with --question"
} else := refusals.build("ARTIFACT_INVALID", finding.format(_draft.error)) if {
	_draft.error
} else := result if {
	result := errors.refuse_on_errors("ARTIFACT_INVALID", _schema_findings)
} else := refusals.build("NOT_WRITABLE", $"{path} is a symbolic link, or is below one") if {
	path := min({target | some target, _ in _contents; workspace.resolve(target).real != target})
}

answer := {"written": sort(object.keys(_contents))}

effects := array.concat(
	[project_files.enable_backup(effect.write_text(path, content)) | some path, content in _contents],
	[event_log.append_event("anchor", {"task_id": current_task.id})],
)

_other_anchor_ids contains id if {
	some id in tasks.ids_with_status("RUNNING")
	plan.by_id[id].action == "anchor"
	id != current_task.id
}

# The YAML parser does not accept every JSON escape, so JSON is tried first.
_draft := doc if {
	doc := workspace.read_with(input.flags.from, {"format": "json", "optional": true})
	not doc.error
} else := workspace.read_with(input.flags.from, {"format": "yaml", "optional": true})

_schema_findings := [object.union(violation, {"rule": "mathmod/s1/schema", "level": "error"}) |
	some violation in finding.of_shape(_draft, "mathmod.#Anchor")
]

_contents[documents.file_path(name)] := _encode_section(name, value) if some name, value in _draft.value

_encode_section("external_anchor", value) := value

_encode_section(name, value) := document.encode(value, "yaml") if name != "external_anchor"
