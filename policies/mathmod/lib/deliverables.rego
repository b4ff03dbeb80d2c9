# METADATA
# description: The files that a task must produce, each with the commands that write and check it.
package mathmod.lib.deliverables

import data.lib.command
import data.library.mathmod.deliverables as listed
import data.library.mathmod.files
import data.library.mathmod.task_kinds
import data.mathmod.lib.commands
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.routes

task_deliverables(task) := [_build_deliverable(row, task) | some row in listed[task.action]; _is_applicable(row, task)]

# The names of the documents that some task of a role delivers.
writable_documents(role) := {row.document | some kind in task_kinds; kind.role == role; some row in listed[kind.action]}

_is_applicable(row, _) if not row.of

_is_applicable(row, task) if task.question == {"first": "Q1", "closing": plan.closing_question}[row.of]

_build_deliverable(row, task) := object.union(object.filter(row, ["optional"]), {
	"path": _deliverable_path(row, task),
	"schema": _schema_name(row),
	"command": _write_command(row, task),
	"check": _check_command(row.check, task),
})

_deliverable_path(row, task) := routes.file_path(task.question) if {
	row.document == "route"
} else := path if {
	path := files[row.document].path
} else := path if {
	path := row.in_contest[project.doc.value.contest]
} else := row.path

_schema_name(row) := "mathmod.route" if {
	row.document == "route"
} else := $"mathmod.{name}" if {
	name := object.get(files, object.get(row, "document", ""), row).schema
} else := null

# A code change makes all earlier runs stale, so the command reruns them too.
_write_command(row, _) := $"{compute_command} && {commands.format_action("compute", ["--stale"])}" if {
	row.by == "compute"
	compute_command := commands.format_action("compute", ["--spec", command.placeholder("file")])
}

_write_command(row, _) := commands.format_action(row.by, []) if row.by != "compute"

_write_command(row, task) := commands.format_action("put", array.flatten([
	["--path", _deliverable_path(row, task), "--from", command.placeholder("file")],
	[arg | row.shared; some arg in ["--question", task.question]],
	["--task-id", task.task_id],
])) if {
	row.document
	not row.by
}

_write_command(row, _) := null if {
	not row.document
	not row.by
}

_check_command(check, task) := commands.format_decision(
	check,
	["--question", task.question, "--mode", _validation_mode(task)],
) if {
	check == "validate-route"
} else := commands.format_action(check, ["--question", task.question]) if {
	check == "freeze"
} else := commands.format_check(check)

_validation_mode(task) := "freeze" if {
	task.task_id == plan.freeze_task_id(task.question)
} else := "draft"
