package mathmod.do.data_card

import data.lib.refusal as refusals
import data.mathmod.lib.data_card
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.project
import data.mathmod.lib.project_files

refusal := result if {
	result := errors.refuse_corrupt_artifact("input_manifest")
} else := refusals.build("UNSAFE_PATH", $"{text.show(min(unsafe))} is not a safe path") if {
	unsafe := {path | some path in _paths; not project_files.is_safe_path(path)}
	unsafe != set()
} else := refusals.build("INPUT_MISSING", message) if {
	absent := {path | some path, hash in _hashes; hash == null}
	absent != set()
	message := $"{min(absent)} is absent or unreadable; restore it, or put the input manifest without its entry"
}

answer := object.union(
	{"path": documents.file_path("data_card"), "files": [file.path | some file in _files]},
	{"notes": _notes | _notes != []},
)

effects := [
	project_files.enable_backup(documents.write_json("data_card", _card)),
	event_log.append_event("data-card", {}),
]

_paths := {path | some path in project.input_paths("data")}

_hashes := project_files.hash_files(_paths)

_files := [{"path": path, "sha256": _hashes[path], "sheets": data_card.profile_sheets(path)} | some path in _paths]

_card := object.union({"files": _files}, {"templates": _templates | _templates != []})

_templates := [{"path": path, "sheets": data_card.describe_template(path)} |
	some path in project.input_paths("template")
	project_files.is_safe_path(path)
]

_notes := [note | some path in _paths; some note in data_card.header_warnings(path)]
