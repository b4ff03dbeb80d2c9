package mathmod.ask.mode

import data.library.mathmod.files
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.existing_project
import data.mathmod.lib.project_files
import data.mathmod.lib.tasks

answer := {"mode": _mode, "next": [commands.format_decision("audit-existing", [])]} if {
	_mode == "audit"
	documents.is_missing("problem_card")
	existing_project.paper_path
} else := {
	"mode": _mode,
	"next": array.concat([commands.init | documents.is_missing("project")], _next_commands(_mode)),
}

_mode := object.get(input.flags, "intent", _detected_mode)

default _detected_mode := "forge"

_detected_mode := "resume" if {
	_is_unfinished
} else := "audit" if {
	some directory in ["src", "results", "release"]
	project_files.files_under(directory) != set()
} else := "audit" if {
	existing_project.paper_path
}

_is_unfinished if {
	some row in tasks.doc.value.tasks
	row.status != "DONE"
}

_is_unfinished if tasks.invalidation_pending

# The tasks of a corrupt state are treated as unfinished.
_is_unfinished if {
	not tasks.is_missing
	not tasks.doc
}

_next_commands("forge") := [commands.resume]

_next_commands("resume") := [commands.resume]

_next_commands("repair") := [commands.format_action("repair-plan", []), commands.resume]

_next_commands("finalize") := [commands.format_action("finalize", []), commands.format_decision("status", [])]

_next_commands("audit") := [commands.format_action("audit", [])] if {
	every name in {name | some name, file in files; file.gate == "s1"} {
		not documents.is_missing(name)
	}
} else := array.concat(
	[commands.format_check("s4") | not documents.is_missing("result_contract")],
	[commands.format_check("s6"), commands.format_check("s8"), commands.resume],
)
