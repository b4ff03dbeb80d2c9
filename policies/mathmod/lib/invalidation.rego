# METADATA
# description: >-
#   Invalidates work from a stage onward. A cause is {question, from_stage, reason}. Stages are ordered by name.
package mathmod.lib.invalidation

import data.lib.effect
import data.lib.objects
import data.lib.refusal as refusals
import data.mathmod.lib.dependencies
import data.mathmod.lib.documents
import data.mathmod.lib.errors
import data.mathmod.lib.plan
import data.mathmod.lib.project
import data.mathmod.lib.routes
import data.mathmod.lib.tasks
import data.mathmod.lib.validity

# The cause in the command's flags.
requested_cause := object.filter(input.flags, ["question", "from_stage", "reason"])

target_refusal := result if {
	result := project.refuse_unknown_question(requested_cause.question)
} else := refusals.build(
	"STAGE_INVALID",
	$"{text.show(requested_cause.from_stage)} is no stage; they are S0 to S9",
) if {
	not regex.match(`^S[0-9]$`, requested_cause.from_stage)
}

cause_refusal := target_refusal if {
	target_refusal
} else := errors.missing_reason_refusal

# With an unreadable graph, dependent questions would not be invalidated. The graph may be missing before the first
# plan.
graph_refusal := refusals.build("PLANNING_INPUT_INVALID", documents.format_load_error("question_graph")) if {
	not _is_before_planning
}

# The refusal of any command that raises an invalidation.
refusal := result if {
	result := project.refusal
} else := result if {
	result := validity.refusal
} else := tasks.corrupt_refusal if {
	not tasks.is_missing
	not tasks.doc
} else := graph_refusal

# The restart stage of each question that `causes` affect, directly or through dependencies.
restart_closure(causes) := _earliest_stages(direct | inherited) if {
	direct := {[cause.question, cause.from_stage] | some cause in causes}
	inherited := {[dependent, _inherited_stage[stage]] |
		some [question, stage] in direct
		some dependent, ancestors in dependencies.ancestors
		question in ancestors
	}
}

# The new epoch must exceed the tasks' applied epoch even if state.json was lost. Otherwise it would never be applied.
next_epoch := max({validity.state.validity_epoch} | {applied | applied := tasks.applied_epoch}) + 1

next_id := $"INV-{next_epoch}"

# The closure of `causes`, merged with the pending invalidation.
restart_stages(causes) := _earliest_stages({[question, stage] |
	some restart in [restart_closure(causes), pending_restart]
	some question, stage in restart
})

build_raise_effects(causes) := array.concat(validity.withdraw_release_effects, [
	documents.write_json("state", objects.merge_shallow(validity.state, {
		"status": "INVALIDATED",
		"validity_epoch": next_epoch,
		"strategy_epochs": _increment_epochs(validity.state.strategy_epochs, affected, "S2"),
		"compute_epochs": _increment_epochs(validity.state.compute_epochs, affected, "S3"),
	})),
	effect.write_json(".mathmod/invalidation.json", {"id": next_id, "causes": causes, "at": input.now}),
	documents.write_json("restart_plan", {
		"invalidation_id": next_id,
		"questions": {question: {"restart_stage": stage} | some question, stage in restart_stages(causes)},
	}),
]) if {
	affected := restart_closure(causes)
}

# The restart stages of the pending invalidation. If its restart plan was lost, every question restarts at S1.
pending_restart := {} if {
	not tasks.invalidation_pending
} else := {question: entry.restart_stage | some question, entry in _restart_plan.questions} if {
	_restart_plan.invalidation_id == $"INV-{validity.state.validity_epoch}"
} else := {question: "S1" | some question in _known_questions}

# The ids of the tasks that a restart resets, in plan order.
reset_task_ids(restart) := [task.task_id | some task in plan.tasks; task.task_id in affected] if {
	restarted := {id | some id, task in plan.by_id; task.last_stage >= restart[task.question]}
	affected := graph.reachable(plan.dependents, restarted)
}

# The effects that reset the tasks and unfreeze the routes. The first effect writes the execution state.
build_apply_effects(restart, epoch) := array.concat(
	[tasks.save_state(rows, {"applied_epoch": epoch})],
	route_writes,
) if {
	rows := {id: tasks.reset_row(tasks.rows[id]) | some id in reset_task_ids(restart)}
	route_writes := [effect.write_json(route.path, object.remove(route.value, ["selection"])) |
		some question, stage in restart
		stage <= "S2"
		route := routes.read_optional(question)
		is_object(route.value)
		"selection" in object.keys(route.value)
	]
}

build_raise_and_apply_effects(causes) := array.concat(
	build_apply_effects(restart_stages(causes), next_epoch),
	build_raise_effects(causes),
)

# Maps a question's restart stage to that of its dependents. A changed interpretation invalidates their routes, whereas
# a changed model or result invalidates only their computation.
_inherited_stage := {"S0": "S2", "S1": "S2", "S2": "S3", "S3": "S3", "S4": "S3"}

_known_questions contains task.question if some task in plan.tasks

_known_questions contains question if some question in project.questions

_restart_plan := documents.read_valid("restart_plan").value

_is_before_planning if {
	plan.is_missing
	documents.is_missing("question_graph")
}

_earliest_stages(pairs) := {question: earliest |
	some [question, _] in pairs
	earliest := min({stage | some [other_question, stage] in pairs; other_question == question})
}

_increment_epochs(epochs, affected, last_stage) := object.union(epochs, {question: epoch |
	some question in project.questions
	epoch := object.get(epochs, question, 0) + count([question | affected[question] <= last_stage])
})
