package mathmod.do.finalize

import data.lib.refusal as refusals
import data.mathmod.lib.audit_report
import data.mathmod.lib.auditor
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.documents
import data.mathmod.lib.draft_archive
import data.mathmod.lib.event_log
import data.mathmod.lib.plan
import data.mathmod.lib.plan_compiler
import data.mathmod.lib.project_files
import data.mathmod.lib.records
import data.mathmod.lib.tasks
import data.mathmod.lib.tracked_files
import data.mathmod.lib.validity
import data.mathmod.lib.work_requests

refusal := _precondition_refusal if {
	input.round == 1
} else := validity.refusal

runs := auditor.runs

memo := object.union(auditor.memo, {"tracked": _initial_hashes})

effects := array.flatten([
	audit_report.writes,
	_state_write,
	draft_archive.build_archive_effects(_drafts),
	documents.write_json("release_manifest", _manifest),
	event_log.append_event("finalize", {"generation": audit_report.version_fields.generation}),
]) if {
	_is_releasable
} else := audit_report.effects

answer := object.union(audit_report.summary, {"status": "RELEASE_READY"}) if {
	_is_releasable
} else := object.union(audit_report.summary, {"error": "TREE_CHANGED", "changed": _changed_paths}) if {
	_has_passed_audit
} else := audit_report.answer if {
	not runs
}

failed if answer.error

_precondition_refusal := tasks.refusal if {
	tasks.refusal.error
} else := _refuse_with_resume("INVALIDATION_PENDING", "an invalidation has yet to be applied") if {
	tasks.invalidation_pending
} else := _refuse_with_resume("TASKS_NOT_DONE", $"{count(unfinished)} tasks are not done, such as {unfinished[0]}") if {
	unfinished := [id | some id, row in tasks.rows; row.status != "DONE"]
	unfinished != []
} else := barrier.refusal if {
	barrier.refusal
} else := _refuse_with_resume("REVIEW_REQUIRED", "a review is open, or is due") if {
	barrier.is_active
} else := work_requests.refusal if {
	work_requests.refusal
} else := _refuse_with_resume(
	"WORK_REQUESTS_OPEN",
	$"the work request {work_requests.open_requests[0].id} is open",
) if {
	work_requests.open_requests != []
} else := refusals.build_with_command(
	"PLAN_CORRUPT",
	$"the plan {min(_plan_differences)}",
	commands.format_action("plan", []),
) if {
	not plan.is_stale
	_plan_differences != set()
} else := _unreadable_refusal

_unreadable_refusal := refusals.build("UNREADABLE", message) if {
	unreadable := [path | some path, hash in tracked_files.hashes; hash == null]
	unreadable != []
	message := $"{concat(", ", unreadable)} cannot be read, and so cannot be released"
} else := refusals.build("UNREADABLE", $"the name {text.show(name)} has a backslash, or is not UTF-8") if {
	name := min(project_files.unrecordable_names(tracked_files.files))
}

# The differences between the stored plan and the plan that the planning files compile to.
_plan_differences contains $"lacks the task {task.task_id}" if {
	some task in plan_compiler.tasks
	not plan.by_id[task.task_id]
}

_plan_differences contains $"does not give {question} the {key} {text.show(value)}" if {
	some question, expected in plan_compiler.questions
	some key, value in object.filter(expected, ["risk_band", "strategy_width", "min_probes"])
	plan.questions[question][key] != value
}

_refuse_with_resume(code, message) := refusals.build_with_command(code, message, commands.resume)

# The manifest records the hashes from round 1, which the gates checked, so it never covers a later edit.
_initial_hashes := tracked_files.hashes if input.round == 1

_initial_hashes := input.memo.tracked

_has_passed_audit if {
	not runs
	auditor.passed
}

_is_releasable if {
	_has_passed_audit
	_changed_paths == set()
}

_changed_paths := {path | some path in workspace.changed()} | (tracked_files.files - object.keys(_files))

_state_write := audit_report.write_state("VALIDATED")

_files := object.union(_initial_hashes, written_hashes) if {
	written_hashes := {write.path: records.record_hash(write) |
		some write in array.concat(audit_report.writes, [_state_write])
	}
}

_manifest := object.union(audit_report.version_fields, {
	"created_at": input.now,
	"support_zip": auditor.progress.support_zip,
	"gates": auditor.statuses,
	"files": _files,
})

# The drafts to archive. Symlinks are not followed, because they could resolve to the user's own files.
_drafts contains path if {
	workspace.resolve(project_files.scratch_directory).real == project_files.scratch_directory
	some path in project_files.files_under(project_files.scratch_directory)
	regex.match(`(?i)\.(md|markdown)$`, path)
	not workspace.resolve(path).link
	project_files.hash_file(path) != null
	not path in {workspace.resolve(tracked_path).real | some tracked_path, _ in _files}
}
