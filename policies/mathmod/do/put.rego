package mathmod.do.put

import data.lib.finding
import data.lib.paths
import data.lib.refusal as refusals
import data.library.mathmod.files
import data.mathmod.lib.current_task
import data.mathmod.lib.deliverables
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.inputs
import data.mathmod.lib.project
import data.mathmod.lib.project_files
import data.mathmod.lib.question_merge
import data.mathmod.lib.tasks

refusal := _path_refusal if {
	_path_refusal
} else := _task_refusal if {
	_task_refusal
} else := object.union(refusals.build("ARTIFACT_INVALID", _draft_error), {"findings": _findings}) if {
	_draft_error
} else := result if {
	_name == "input_manifest"
	result := inputs.refuse_replacement(_draft.value.inputs)
} else := refusals.build("ARTIFACT_CORRUPT", message) if {
	_question
	not _base
	message := $"{documents.format_load_error(_name)}; put the whole file, without --question"
} else := refusals.build("ID_TAKEN", message) if {
	_merge.conflicts != set()
	ids := _format_ids(_merge.conflicts)
	message := $"another question has {ids}; choose another id, or put the whole file to change its item"
} else := refusals.build("NO_QUESTION", message) if {
	_question
	unowned := question_merge.unowned_ids(_name, _base, _full_value)
	unowned != set()
	message := $"{_format_ids(unowned)} would be lost, being in no question's part; {_ownership_hint}"
}

answer := {"path": _path, "sha256": _content.sha256}

effects := [write, event_log.append_event("put", object.union(answer, ids))] if {
	write := project_files.enable_backup(_content.effect)
	ids := object.filter(input.flags, ["question", "task_id"])
}

_draft_error := finding.format(_draft.error) if {
	_draft.error
} else := errors.refuse_on_errors("ARTIFACT_INVALID", _findings).message

_format_ids(ids) := concat(", ", [text.show(id) | some id in ids])

_ownership_hint := "a rule's artifact must be the path of one of the artifacts" if {
	_name == "result_contract"
} else := $"the questions are {concat(", ", project.questions)}"

_path := paths.clean(input.flags.path)

_question := input.flags.question

_authored_names := object.keys(question_merge.empty_documents) | {
	"input_manifest", "contest_rules", "data_card",
	"external_anchor", "independent_acceptance",
}

_name := name if {
	some name in _authored_names
	files[name].path == _path
}

_name := "route" if _route_question

_route_question := regex.find_all_string_submatch_n(`^\.mathmod/routes/(Q[1-9]\d*)\.json$`, _path, 1)[0][1]

_path_refusal := refusals.build("NOT_WRITABLE", message) if {
	not _is_authored
	known := concat(", ", {files[name].path | some name in _authored_names} | {".mathmod/routes/Q<n>.json"})
	message := $"put does not write {text.show(input.flags.path)}; it writes {known}"
} else := refusals.build("NOT_WRITABLE", $"{_path} is no plain file, or lies behind a link") if {
	not _is_regular_path(workspace.resolve(_path))
} else := project.refuse_unknown_question(_question) if {
	project.refuse_unknown_question(_question)
} else := refusals.build("NOT_SHARED", $"{_path} has no part for each question; leave out --question") if {
	_question
	not question_merge.empty_documents[_name]
} else := project.refuse_unknown_question(_route_question)

_is_authored if {
	_name
	not ".." in split(input.flags.path, "/")
}

# A write follows symlinks, which could redirect it to a file that only commands may write.
_is_regular_path(entry) if {
	entry.kind in {"file", "missing"}
	entry.real == entry.path
	not entry.link
}

_task_refusal := _owner_refusal if input.flags.task_id

_task_refusal := _running_refusal if not input.flags.task_id

# The plan is not required here, because a planning file may have to be fixed before the plan can be compiled again.
_running_refusal := tasks.corrupt_refusal if {
	not tasks.is_missing
	not tasks.doc
} else := refusals.build("TASK_REQUIRED", $"give --task-id while tasks are running: {concat(", ", running)}") if {
	running := {id | some id, row in tasks.doc.value.tasks; row.status == "RUNNING"}
	running != set()
}

_owner_refusal := result if {
	result := current_task.not_running_refusal
} else := refusals.build("NOT_OWNER", $"no {current_task.task.role} task delivers {_path}") if {
	not _name in deliverables.writable_documents(current_task.task.role)
} else := refusals.build("NOT_OWNER", $"{current_task.id} does not deliver the route of {_route_question}") if {
	_route_question != current_task.task.question
}

# The schema findings of the document's gate for the draft. Findings in other files are ignored.
_findings := [violation |
	some violation in gate.findings(_rules, object.union(_gate_input, {"drafts": {_name: input.flags.from}}))
	true in {violation.path == _draft.path, violation.rule == "core/rule/error"}
]

_rules := ["mathmod/s2/route-schema"] if {
	_name in {"route", "probes"}
} else := ["mathmod/s1/schema", "mathmod/s1/signature-value"] if {
	_name == "problem_signature"
} else := [$"mathmod/{files[_name].gate}/schema"]

_gate_input := {"question": _route_question} if {
	_name == "route"
} else := {"draft_format": _draft_format, "draft_fields": object.union(_computed_hashes, _reserved_placeholders)}

_base := question_merge.empty_documents[_name] if {
	documents.is_missing(_name)
} else := documents.read_valid(_name).value
