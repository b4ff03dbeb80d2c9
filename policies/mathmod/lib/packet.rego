# METADATA
# description: Builds the packet for the worker that claims a task. It contains nothing that is meant for other roles.
package mathmod.lib.packet

import data.lib.command
import data.lib.objects
import data.library.mathmod.boundaries
import data.library.mathmod.method_routing
import data.mathmod.lib.commands
import data.mathmod.lib.current_task
import data.mathmod.lib.deliverables
import data.mathmod.lib.errors
import data.mathmod.lib.handoff
import data.mathmod.lib.knowledge
import data.mathmod.lib.plan
import data.mathmod.lib.planning
import data.mathmod.lib.roles
import data.mathmod.lib.route_validator
import data.mathmod.lib.routes
import data.mathmod.lib.routing
import data.mathmod.lib.scopes
import data.mathmod.lib.selections
import data.mathmod.lib.signature

build_packet(lease_id) := object.union(_task_fields, {
	"role_prompt": roles.role_prompt(current_task.task.role),
	"read_scope": scopes.read_scope(current_task.task.role, current_task.task.question),
	"knowledge_bundle": objects.merge_shallow(_bundle, {
		"recipes": object.filter(_bundle.recipes, _recipe_methods),
		"audit": [item | current_task.task.role == "ATTACKER"; some item in _bundle.audit],
		"needs_signature_probe": _needs_probe,
		"diagnostics": _diagnostics,
	}),
	"completion_contract": {"required": array.concat(
		["summary"],
		object.get(handoff.required_fields, current_task.task.action, []),
	)},
	"hard_boundaries": boundaries,
	"command": commands.format_action("complete", [
		"--task-id", current_task.task.task_id,
		"--worker", input.flags.worker,
		"--lease-id", lease_id,
		"--summary", command.placeholder("summary"),
	]),
	"deliverables": deliverables.task_deliverables(current_task.task),
})

route_errors := route_validator.validate_route(current_task.task.question, "frozen") if {
	_is_selection_required
} else := route_validator.validate_route(current_task.task.question, "draft")

_is_selection_required if current_task.task.action in {"compute", "attack"}

default _task_fields := {}

_task_fields := {"all_deliverables": {"schema": "mathmod.anchor", "command": anchor_command}} if {
	current_task.task.action == "anchor"
	args := ["--from", command.placeholder("file"), "--task-id", current_task.id]
	anchor_command := commands.format_action("anchor", args)
}

_task_fields := {"register_command": commands.format_action("register", register_args)} if {
	current_task.task.action in {"compute", "write"}
	register_args := commands.placeholder_flags(["id", "text", "artifact", "cell"])
}

# What the decisions "width" and "route" would answer.
_task_fields := {"width": _width, "routing_evidence": evidence} if {
	current_task.task.action == "strategy"
	evidence := {
		"methods": {method.id: method.evidence_ids | some method in _ranked_methods},
		"facts": signature.fact_ids(planning.signatures[current_task.task.question]),
	}
}

_width := plan.questions[current_task.task.question]

_bundle := knowledge.build_bundle(current_task.task.role, _methods)

# A strategy gets the recipes of only one more method than it may have candidates.
_recipe_methods := array.slice(_methods, 0, _width.strategy_width.max + 1) if {
	current_task.task.action == "strategy"
} else := _methods

default _ranked_methods := []

_ranked_methods := array.slice(ranked, 0, 5) if {
	not _needs_probe
	ranked := routing.rank_methods(method_routing, planning.signatures[current_task.task.question])
}

default _needs_probe := true

_needs_probe := signature.is_probe_required(planning.signatures[current_task.task.question])

default _methods := []

_methods := [method.id | some method in _ranked_methods] if current_task.task.action == "strategy"

_methods := objects.remove_duplicates(method_ids) if {
	current_task.task.action in {"diagnostic_probe", "reconsider"}
	formal := routes.formal_candidates(routes.read_valid(current_task.task.question).value)
	method_ids := [method | some candidate in formal; method := routes.method_id(candidate); is_string(method)]
}

_methods := [method] if {
	_is_selection_required
	method := selections.selected_method(current_task.task.question)
	is_string(method)
}

default _selection := {}

_selection := selections.stored_selection(current_task.task.question)

_diagnostics := object.union({"errors": errors.rule_names(route_errors)}, {field: object.get(_selection, field, null) |
	some field in ["candidate_id", "method_id"]
})
