# METADATA
# description: >-
#   Validates routes. A check validates every question's route in the mode "frozen". A command sets input.question and
#   input.mode to validate a single route.
package mathmod.s2

import data.lib.finding
import data.library.mathmod.method_routing
import data.mathmod.lib.documents
import data.mathmod.lib.plan
import data.mathmod.lib.planning
import data.mathmod.lib.project
import data.mathmod.lib.routes
import data.mathmod.lib.routing
import data.mathmod.lib.tasks
import data.mathmod.lib.values

# METADATA
# title: The plan and the execution state exist
# description: One of the two is missing or corrupt. The gate's other rules are then skipped.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate ask mathmod.resume", and then the command that it returns.
findings["plan-missing"] contains finding.in_file(path, message) if {
	not input.question
	not tasks.rows
	path := documents.file_path(_invalid_document)
	message := tasks.refusal.message
}

# METADATA
# title: The plan matches the current planning files
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.plan".
findings["plan-stale"] contains finding.in_file(documents.file_path("execution_plan"), plan.stale_message) if {
	_is_full_check
	every name in plan.input_files {
		documents.read_valid(name)
	}
}

# METADATA
# title: Every invalidation has been applied
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Run "evaluate do mathmod.apply-invalidation".
findings["invalidation-pending"] contains finding.at(
	tasks.doc,
	["applied_epoch"],
	tasks.pending_invalidation_refusal.message,
) if {
	_is_full_check
}

# METADATA
# title: Each question has a route
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Write the route. "evaluate schema mathmod.route --example" prints an example.
findings["route-missing"] contains finding.in_file(routes.file_path(question), $"{question} has no route") if {
	some question in _questions
	routes.read_optional(question).error.cause == "missing"
}

# METADATA
# scope: document
# title: Routes and probes match their schemas
# description: >-
#   The baselines or candidates are not a list of objects with an id, or the probes file is malformed or has a
#   duplicate id.
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Compare the file with "evaluate schema mathmod.route --example", or mathmod.probes.
findings["route-schema"] contains violation if {
	some question in _questions
	some violation in _schema_errors(routes.read_optional(question))
}

findings["route-schema"] contains finding.in_file(routes.file_path(question), message) if {
	not input.drafts
	some question in _questions
	routes.read_valid(question)
	some error in _probe_errors
	message := $"the probes cannot be used: {finding.format(error)}"
}

findings["route-schema"] contains error if {
	input.drafts.probes
	some error in _probe_errors
}

# METADATA
# title: The ids in a route are unique
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Rename the later entry.
findings["duplicate-id"] contains finding.at(route, pointer, $"the id {text.show(id)} is repeated") if {
	some route in _routes
	entries := [[entry.id, [list, i, "id"]] | some list in ["baselines", "candidates"]; some i, entry in route.value[list]]
	some index in values.duplicate_indexes([entry[0] | some entry in entries])
	[id, pointer] := entries[index]
}

# METADATA
# title: A route has a baseline
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add the simplest method that the model must outperform to "baselines".
findings["baseline-missing"] contains finding.at(route, ["baselines"], $"{question} has no baseline") if {
	some question, route in _routes
	object.get(route.value, "baselines", []) == []
	count(_formal_candidates[question]) == count(route.value.candidates)
}

# METADATA
# title: A route has the number of candidates that its risk band requires
# custom:
#   strength: IMPLEMENTATION_CONSTRAINT
#   source: mathmod-pipeline
#   fix: Add or remove candidates. "evaluate ask mathmod.width" returns the required number.
findings["formal-width"] contains finding.at(route, ["candidates"], message) if {
	some question, route in _routes
	width := _requirements[question].strategy_width
	formal := count(_formal_candidates[question])
	true in {formal < width.min, formal > width.max}
	expected := concat(" to ", [$"{limit}" | some limit in sort({width.min, width.max})])
	band := _requirements[question].risk_band
	message := $"{question} needs {expected} formal candidates at {band} risk, and has {formal}"
}

# METADATA
# title: The signature matches no negative condition of the selected method
# custom:
#   strength: SHOULD
#   source: mathmod-pipeline
#   fix: Choose another method, or explain in the route why this one is suitable.
findings.contraindicated contains finding.at(route, ["selection", "method_id"], message) if {
	_is_full_check
	some question, route in _routes
	method := routes.method_id(_chosen[question].value)
	some entry in routing.matching_entries(method_routing.methods[method], "negative", planning.signatures[question])
	message := $"{entry.id} speaks against {method} for {question}: {entry.when}"
}

_mode := object.get(input, "mode", "frozen")

_is_full_check if {
	not input.question
	not input.drafts
	tasks.rows
}

default _invalid_document := "execution_plan"

_invalid_document := "execution_state" if plan.tasks

_questions := [input.question]

_questions := project.questions if _is_full_check

# The routes that match their schema. The other rules check only these.
_routes[question] := routes.read_valid(question) if {
	_probe_errors == set()
	some question in _questions
}

_formal_candidates[question] := routes.formal_candidates(route.value) if some question, route in _routes

_requirements := {question: _band_requirements(question) | some question in _questions}

_band_requirements(question) := band if {
	band := plan.questions[question]
} else := plan.band_requirements(planning.risks[question].band)

_schema_errors(route) := {route.error} if route.error.cause != "missing"

_schema_errors(route) := finding.of_shape(route, "mathmod.#Route") if not route.error

_probe_errors contains documents.load_error("probes")

_probe_errors contains violation if {
	some violation in documents.duplicate_id_findings(documents.read_valid("probes"), "probes", "id")
}
