# METADATA
# description: The next step of a project, as {action, command}.
package mathmod.lib.next_step

import data.lib.command
import data.mathmod.lib.barrier
import data.mathmod.lib.commands
import data.mathmod.lib.deliverables
import data.mathmod.lib.documents
import data.mathmod.lib.gate_defects
import data.mathmod.lib.overview
import data.mathmod.lib.plan
import data.mathmod.lib.queue
import data.mathmod.lib.release_manifest
import data.mathmod.lib.tasks
import data.mathmod.lib.work_requests

step := _build_action_step("repair-plan", []) if {
	_is_repair_due
} else := _setup_step if {
	_setup_step
} else := _unblocking_step if {
	_unblocking_step
} else := _work_step

# A gate that fails only because its tasks are unfinished needs no repair.
_is_repair_due if {
	stage := gate_defects.audited_stage
	tasks.rows
	every task in [planned | some planned in plan.tasks; planned.stage <= stage] {
		tasks.rows[task.task_id].status == "DONE"
	}
	tasks.ids_with_status("RUNNING") == []
	not _unblocking_step
	not _ingest_args
	gate_defects.audited_items != set()
}

_setup_step := {"action": "init", "command": commands.init} if {
	documents.is_missing("project")
} else := _build_action_step("ingest", array.concat(["--path", _ingest_args.path], _ingest_args.extra_args)) if {
	_ingest_args
} else := _build_action_step("bootstrap", []) if {
	some name in plan.input_files
	documents.is_missing(name)
} else := _build_action_step("data-card", []) if {
	_needs_data_card
} else := _build_action_step("plan", []) if {
	plan.is_missing
} else := _build_action_step("protocol-init", []) if {
	tasks.is_missing
}

_unblocking_step := _build_action_step("apply-invalidation", []) if {
	tasks.invalidation_pending
} else := _build_action_step("reclaim", ["--task-id", id, "--expected-attempt", attempt]) if {
	id := overview.expired_task_ids[0]
	attempt := tasks.rows[id].attempts
} else := _build_action_step(
	"fail",
	["--task-id", id, "--worker", worker, "--reason", "the plan is stale", "--retry"],
) if {
	id := [running | some running in tasks.ids_with_status("RUNNING"); queue.stale_plan_refusal(plan.by_id[running])][0]
	worker := tasks.rows[id].worker_id
} else := _build_action_step("plan", []) if {
	plan.is_stale
} else := {"action": "review", "command": _review_command} if {
	barrier.is_active
} else := _build_action_step("work-requests", ["--consume"]) if {
	work_requests.open_requests != []
}

default _work_step := {"action": "done", "command": null}

_work_step := {
	"action": "claim",
	"command": queue.claim_command(task),
	"deliverables": [{"path": row.path} | some row in deliverables.task_deliverables(task); not row.optional],
} if {
	task := queue.ready_tasks[0]
} else := {"action": "wait", "command": null, "task_id": id, "worker": worker} if {
	id := tasks.ids_with_status("RUNNING")[0]
	worker := tasks.rows[id].worker_id
} else := _build_action_step("repair-plan", []) if {
	tasks.ids_with_status("FAILED") != []
} else := _build_action_step("finalize", []) if {
	release_manifest.failed_rules != []
}

_build_action_step(name, args) := {"action": name, "command": commands.format_action(name, args)}

_ingest_args := {"path": path, "extra_args": commands.placeholder_flags(["type", "source"])} if {
	path := [finding.path | some finding in _ingest_findings; finding.rule == "mathmod/s0/unlisted-input"][0]
} else := {
	"path": command.placeholder("path"),
	"extra_args": ["--type", "statement", "--source", command.placeholder("source")],
} if {
	_is_statement_missing
}

_ingest_findings := gate.findings(["mathmod/s0/no-statement", "mathmod/s0/unlisted-input"], {})

_is_statement_missing if documents.is_missing("input_manifest")

_is_statement_missing if {
	some finding in _ingest_findings
	finding.rule == "mathmod/s0/no-statement"
}

_needs_data_card if documents.is_missing("data_card")

_needs_data_card if gate.findings(["mathmod/s1/data-card-coverage", "mathmod/s1/data-card-stale"], {}) != []

_review_command := commands.format_action(
	"review-open",
	["--phase", phase, "--reviewer", command.placeholder("reviewer")],
) if {
	barrier.open_reviews == []
	phase := min(barrier.due_phases)
} else := commands.format_action("review-bind-snapshot", []) if {
	barrier.open_reviews[0].status == "OPEN"
} else := commands.format_action("review-ingest", ["--findings-json", command.placeholder("findings")]) if {
	barrier.open_reviews[0].status == "BOUND"
} else := commands.format_action("review-apply", []) if {
	barrier.open_findings != []
} else := commands.format_action("review-close", [])
