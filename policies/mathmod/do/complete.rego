package mathmod.do.complete

import data.lib.effect
import data.lib.objects
import data.lib.refusal as refusals
import data.mathmod.lib.commands
import data.mathmod.lib.current_task
import data.mathmod.lib.errors
import data.mathmod.lib.event_log
import data.mathmod.lib.handoff
import data.mathmod.lib.invalidation
import data.mathmod.lib.next_step
import data.mathmod.lib.plan
import data.mathmod.lib.queue
import data.mathmod.lib.route_validator
import data.mathmod.lib.routes
import data.mathmod.lib.selections
import data.mathmod.lib.tasks
import data.mathmod.lib.values

refusal := result if {
	result := current_task.not_owned_refusal
} else := refusals.build("LEASE_MISMATCH", $"the lease is now {text.show(current_task.row.lease_id)}") if {
	input.flags.lease_id != current_task.row.lease_id
} else := result if {
	result := tasks.pending_invalidation_refusal
} else := result if {
	result := handoff.format_refusal
} else := invalidation.refusal if {
	handoff.reopen
} else := _incomplete_refusal if {
	not handoff.reopen
}

answer := object.union_n([
	current_task.build_summary(effects[0]),
	{"selection": _selection, "command": _next_command},
	_extra_fields,
])

# The command that "resume" returns once this task is done.
_next_command := step.command if {
	not handoff.reopen
	rows := effects[0].json.tasks

	# regal ignore:with-outside-test-context
	step := next_step.step with tasks.rows as rows
	step.command != null
} else := commands.resume

effects := array.concat(
	invalidation.build_raise_and_apply_effects([cause]),
	[event_log.append_event("reopen", ids)],
) if {
	cause := {"question": current_task.task.question, "from_stage": handoff.reopen.stage, "reason": handoff.reopen.reason}
	ids := {"task_id": current_task.id, "invalidation_id": invalidation.next_id}
} else := array.flatten([
	tasks.save_rows({current_task.id: objects.merge_shallow(current_task.release_lease({}), _done_fields)}),
	_freeze_effects,
	event_log.append_event("complete", {"task_id": current_task.id, "worker_id": input.flags.worker}),
])

default _extra_fields := {}

_extra_fields := {"invalidation_id": invalidation.next_id} if {
	handoff.reopen
} else := {"findings": _anchor_findings} if {
	current_task.task.action == "anchor"
}

_anchor_findings := gate.findings(["mathmod/s0", "mathmod/s1"], {})

_done_fields := object.union({"status": "DONE", "handoff": handoff.value}, {"snapshot": _selection | _is_freezing})

# Undefined if the task's own work is complete.
_incomplete_refusal := result if {
	result := queue.stale_plan_refusal(current_task.task)
} else := _freeze_refusal if {
	_is_freezing
} else := _route_refusal("draft") if {
	current_task.task.action == "strategy"
	not _is_freezing
} else := handoff.probe_refusal if {
	current_task.task.action == "diagnostic_probe"
} else := _compute_refusal if {
	current_task.task.action == "compute"
}

_freeze_refusal := result if {
	result := errors.refuse_on_errors("S1_INCOMPLETE", _anchor_findings)
} else := object.union(result, {"message": $"{result.message}; or leave out the proposal until reconsider"}) if {
	current_task.id != plan.freeze_task_id(current_task.task.question)
	result := _route_refusal("freeze")
} else := _route_refusal("freeze")

_compute_refusal := refusals.build("CLAIM_SNAPSHOT_MISSING", message) if {
	message := "the task was claimed with no selection; fail it with --retry"
	some field in array.concat(["candidate_id"], selections.hash_fields)
	not values.is_text(object.get(current_task.row, ["snapshot", field], null))
} else := result if {
	result := _route_refusal("frozen")
} else := refusals.build("CLAIM_SNAPSHOT_STALE", "another route was frozen after the claim; fail it with --retry") if {
	current_task.row.snapshot != selections.stored_selection(current_task.task.question)
} else := handoff.run_refusal

_route_refusal(mode) := errors.refuse_on_errors(
	"ROUTE_INVALID",
	route_validator.validate_route(current_task.task.question, mode),
)

_route := routes.read_valid(current_task.task.question).value

_is_freezing if {
	not handoff.reopen
	current_task.id == plan.freeze_task_id(current_task.task.question)
}

# A strategy task with a proposal freezes early. The reconsider task freezes the route again.
_is_freezing if {
	current_task.task.action == "strategy"
	routes.has_proposal(_route)
}

default _selection := null

_selection := object.union(selections.build_selection(current_task.task.question, _route, candidate), {
	"source_task": current_task.id,
	"source_attempt": current_task.row.attempts,
}) if {
	_is_freezing
	some candidate in _route.candidates
	candidate.id == _route.proposal
}

default _freeze_effects := []

_freeze_effects := [
	effect.write_json(path, objects.merge_shallow(_route, {"selection": _selection})),
	event_log.append_event("strategy_selection", object.union(_selection, {"question": current_task.task.question})),
] if {
	_is_freezing
	path := routes.file_path(current_task.task.question)
}
