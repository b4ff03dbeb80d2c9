package mathmod.do.package

import data.lib.effect
import data.lib.refusal as refusals
import data.mathmod.lib.contract
import data.mathmod.lib.documents
import data.mathmod.lib.event_log
import data.mathmod.lib.project_files
import data.mathmod.lib.support_files
import data.mathmod.lib.support_zip

refusal := refusals.build("PACKAGE_INCOMPLETE", error) if {
	error := documents.format_load_error("result_contract")
} else := refusals.build("PACKAGE_INCOMPLETE", $"the ZIP must hold what is absent: {concat(", ", _missing)}") if {
	_missing != set()
} else := refusals.build("PACKAGE_INCOMPLETE", $"the name {text.show(name)} has a backslash, or is not UTF-8") if {
	name := min(project_files.unrecordable_names(support_files.files))
} else := refusals.build("NOT_WRITABLE", $"{support_zip.path} cannot be the ZIP: {_destination_error}") if {
	_destination_error
}

effects := [
	object.union(effect.write_zip(support_zip.path, _members), {"if_foreign": _foreign_mode}),
	event_log.append_event("package", object.filter(answer, ["path", "sha256"])),
]

default _foreign_mode := "refuse"

_foreign_mode := "backup" if input.flags.overwrite

_foreign_mode := "backup" if _is_unrecorded_package

# A package event without sha256 predates the engine's write record, so that record has no entry for the ZIP.
_is_unrecorded_package if {
	log := workspace.read_with(event_log.path, {"format": "text", "optional": true}).value
	events := [event |
		some line in split(log, "\n")
		json.is_valid(line)
		event := json.unmarshal(line)
		[event.event, event.path] == ["package", support_zip.path]
	]
	latest := events[count(events) - 1]
	not latest.sha256
}

answer := {"path": support_zip.path, "sha256": archive.digest(_members), "members": sort(object.keys(_members))}

_members[support_files.member_name(path)] := path if some path in support_files.files

_missing contains path if {
	some path, hash in project_files.hash_files(support_files.files)
	hash == null
}

_missing contains path if {
	some path, _ in contract.indexes
	not project_files.is_safe_path(path)
}

_missing contains "an AI note, such as submission/ai_usage.txt" if support_files.ai_notes == set()

# Why the ZIP must not be written to its path, where it would replace any existing file.
_destination_error := "it is no path for a file in the project" if {
	not _is_writable_path(support_zip.path)
} else := $"nothing is packed into {directory}" if {
	some directory in ["input", "src", ".mathmod"]
	filepath.within(_entry.real, directory)
	not filepath.within(_entry.real, project_files.scratch_directory)
} else := "it is one of the files to pack" if {
	some path in support_files.files
	workspace.resolve(path).real == _entry.real
} else := "a file that is not named *.zip is there" if {
	_entry.kind == "file"
	not endswith(lower(_entry.real), ".zip")
}

_entry := workspace.resolve(support_zip.path)

_is_writable_path(path) if {
	project_files.is_safe_path(path)
	_entry.kind in {"file", "missing"}
	not project_files.blocking_ancestor(path)
}
